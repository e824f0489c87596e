/** Starts the service worker, which keeps the site for when there is no network. */

export async function keepForOffline(jupyter: string): Promise<void> {
  const worker = new URL("service-worker.js", location.href).href;
  const ofJupyter = new URL(`${jupyter}service-worker.js?enableCache=false`, location.href).href;
  // JupyterLite unregisters every service worker until it has noted its own version for one.
  const version = document.documentElement.dataset.jupyterlite ?? "";
  try {
    for (const script of [worker, ofJupyter]) localStorage.setItem(`${script}-version`, version);
    await (await navigator.serviceWorker.register(worker)).update();
  } catch (error) {
    console.warn("This site will not open offline.", error);
  }
}
