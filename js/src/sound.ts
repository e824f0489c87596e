/** Quiet sounds, made here from noise and sine waves. Nothing is set up until they are asked for. */

import type { Frame } from "./frame";
import type { Scene } from "./wire";

const SHORTEST_GAP_MS = 70;
const WINNING_TUNE = [523, 659, 784, 1047]; // in hertz

let audio: AudioContext | undefined;

/** Send a sound to the speakers, dying away between two times. */
function fade(from: AudioNode, volume: number, start: number, end: number): void {
  const gain = new GainNode(from.context, { gain: 0 });
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.0001, end);
  from.connect(gain).connect(from.context.destination);
}

/** Card on card: a breath of noise, around a pitch. */
function brush(context: AudioContext, frequency: number, delay = 0): void {
  const buffer = context.createBuffer(1, context.sampleRate / 8, context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  const start = context.currentTime + delay;
  fade(noise.connect(filter), 0.25, start, start + buffer.duration);
  noise.start(start);
}

function tone(context: AudioContext, frequency: number, seconds: number, delay = 0): void {
  const wave = new OscillatorNode(context, { frequency });
  const start = context.currentTime + delay;
  fade(wave, 0.06, start, start + seconds);
  wave.start(start);
  wave.stop(start + seconds);
}

function sizes({ piles }: Scene, kind?: string): number[] {
  return piles.filter((pile) => !kind || pile.kind === kind).map((pile) => pile.cards.length);
}

function count(scene: Scene, kind: string): number {
  return sizes(scene, kind).reduce((sum, size) => sum + size, 0);
}

function playChange(context: AudioContext, before: Scene, after: Scene): void {
  const more = (kind: string) => count(after, kind) - count(before, kind);
  if (after.won) WINNING_TUNE.forEach((pitch, n) => void tone(context, pitch, 1.2, n * 0.13));
  else if (more("stock") > 3) for (let n = 0; n < 6; n++) brush(context, 2600, n * 0.04);
  else brush(context, more("stock") ? 2600 : 900);
  if (more("foundation") > 0 && !after.won) tone(context, 784, 0.35, 0.05);
}

export function addSound(frame: Frame): void {
  let { scene } = frame.link;
  let last = 0;

  function play(sound: (context: AudioContext) => void): void {
    // Until the page has been touched the browser holds sounds back, and would play all at once.
    const mayPlay = navigator.userActivation?.hasBeenActive && !document.hidden;
    if (!frame.link.state.sound || !mayPlay || performance.now() - last < SHORTEST_GAP_MS) return;
    last = performance.now();
    audio ??= new AudioContext();
    audio.resume();
    sound(audio);
  }

  frame.board.afterDraw.push(() => {
    const [before, after] = [scene, frame.board.scene];
    scene = after;
    if (`${sizes(before)}` !== `${sizes(after)}`) play((to) => playChange(to, before, after));
  });
  frame.onRefusal.push(() => play((to) => tone(to, 165, 0.25)));
}
