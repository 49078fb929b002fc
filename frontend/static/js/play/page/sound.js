/** A few synthesised sounds, so that there is nothing to download. */

/** Each is a list of pitches in hertz, the seconds between them and the seconds that each rings for. */
const SOUNDS = {
  move: { pitches: [220], gap: 0, ring: 0.07 },
  undo: { pitches: [247, 196], gap: 0.05, ring: 0.07 },
  deal: { pitches: [196, 208, 220, 233, 247, 262], gap: 0.045, ring: 0.05 },
  refused: { pitches: [131, 123], gap: 0.09, ring: 0.1 },
  run: { pitches: [523, 587, 659, 784], gap: 0.08, ring: 0.4 },
  win: { pitches: [523, 587, 659, 784, 880, 1047, 880, 1047], gap: 0.13, ring: 0.7 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name @param {import("./settings.js").Settings} settings */
export function playSound(name, settings) {
  if (!settings.values.sound) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  const { pitches, gap, ring } = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const at = audio.currentTime + index * gap;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + ring);
  }
}
