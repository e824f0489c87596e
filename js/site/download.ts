/** Downloads that say how far they have got. */

export const DOWNLOAD_FAILED = "A file could not be downloaded. Check your connection.";

const plainFetch = fetch.bind(globalThis);

/** Make a `fetch` that reports what share of `total` bytes has come, over all of its calls. */
export function countingFetch(
  total: number,
  onProgress: (share: number) => void,
  onFailure: () => void,
): typeof fetch {
  let received = 0;
  const counter = () =>
    new WritableStream<Uint8Array>({
      write(chunk) {
        received += chunk.length;
        onProgress(Math.min(received / total, 1));
      },
    });
  return async (...request) => {
    const response = await plainFetch(...request).catch(() => null);
    if (!response?.ok) {
      onFailure();
      throw new Error(DOWNLOAD_FAILED);
    }
    response.clone().body?.pipeTo(counter()).catch(onFailure);
    return response;
  };
}

export async function fetchText(address: string | URL): Promise<string> {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(DOWNLOAD_FAILED);
  return response.text();
}
