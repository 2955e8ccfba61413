import type { Match } from '../index.js';
import { checkChoice, checkRange } from '../runtime/check.js';

export type SoundName = 'kick' | 'post' | 'goal' | 'whistle' | 'chat' | 'join' | 'leave';

/** A tone that glides between two pitches, or noise through a band-pass filter that does. Times are in seconds. */
type Voice = readonly [
  wave: OscillatorType | 'noise',
  from: number,
  to: number,
  gain: number,
  length: number,
  at?: number,
];

const VOICES: Record<SoundName, readonly Voice[]> = {
  kick: [
    ['sine', 220, 60, 0.8, 0.11],
    ['noise', 1400, 500, 0.5, 0.04],
  ],
  post: [
    ['sine', 820, 800, 0.3, 0.45],
    ['sine', 2210, 2190, 0.14, 0.25],
    ['noise', 3000, 2000, 0.3, 0.03],
  ],
  goal: [
    ['noise', 700, 1100, 0.7, 2.2],
    ['triangle', 523, 523, 0.25, 0.2],
    ['triangle', 659, 659, 0.25, 0.2, 0.11],
    ['triangle', 784, 784, 0.25, 0.2, 0.22],
    ['triangle', 1047, 1047, 0.25, 0.7, 0.33],
  ],
  whistle: [
    ['sine', 2650, 2750, 0.1, 0.5],
    ['sine', 2690, 2790, 0.08, 0.5],
  ],
  chat: [['sine', 880, 1180, 0.2, 0.1]],
  join: [
    ['triangle', 523, 523, 0.2, 0.12],
    ['triangle', 784, 784, 0.2, 0.2, 0.09],
  ],
  leave: [
    ['triangle', 587, 587, 0.16, 0.12],
    ['triangle', 392, 392, 0.16, 0.2, 0.09],
  ],
};
const NAMES = Object.keys(VOICES) as SoundName[];
/** The same sound this many steps earlier or later is the same one, heard again in a rollback. */
const ECHO_STEPS = 6;
const LEAST_GAP_MS = 50;
/** px a step at which a ball rings a post. */
const RINGING_SPEED = 1;

/** The sounds of a match. They are synthesized, so there is nothing to download. */
export class MatchSounds {
  muted = false;
  #volume = 0.6;
  #audio: { context: AudioContext; noise: AudioBuffer } | undefined;
  readonly #playedAt = new Map<SoundName, number>();

  /** From 0 to 1. */
  get volume(): number {
    return this.#volume;
  }
  set volume(volume: number) {
    this.#volume = checkRange('volume', volume, 0, 1);
  }

  /** Plays a sound now. Until the visitor has touched the page or a key, browsers allow none. */
  play(name: SoundName): void {
    const voices = VOICES[checkChoice('name', name, NAMES)];
    const now = performance.now();
    if (this.muted || this.#volume === 0 || navigator.userActivation?.hasBeenActive === false) return;
    if (now - (this.#playedAt.get(name) ?? -Infinity) < LEAST_GAP_MS) return;
    this.#playedAt.set(name, now);
    this.#audio ??= openAudio();
    const { context, noise } = this.#audio;
    if (context.state === 'suspended') void context.resume();
    for (const voice of voices) sound(context, noise, voice, this.#volume);
  }

  /**
   * Plays a match's kicks, posts, goals and final whistle, each once however often a rollback repeats it. Returns the
   * function that stops listening. Online, leave `goal` and `whistle` out of `only`, and play them once confirmed.
   */
  follow(match: Match, only: readonly SoundName[] = NAMES): () => void {
    let heard: { name: SoundName; tick: number }[] = [];
    const hear = (name: SoundName) => {
      const { tick } = match;
      heard = heard.filter((each) => Math.abs(each.tick - tick) < 120);
      if (heard.some((each) => each.name === name && Math.abs(each.tick - tick) <= ECHO_STEPS)) return;
      heard.push({ name, tick });
      if (only.includes(name)) this.play(name);
    };
    const stops = [
      match.on('kick', () => hear('kick')),
      match.on('goal', () => hear('goal')),
      match.on('end', () => hear('whistle')),
      match.on('contact', ({ disc, other, speed }) => {
        if (speed > RINGING_SPEED && disc === match.ball && other.kind === 'disc' && other.invMass === 0) hear('post');
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** Lets go of the audio device. A later `play` opens it again. */
  close(): void {
    void this.#audio?.context.close();
    this.#audio = undefined;
  }
}

function openAudio(): { context: AudioContext; noise: AudioBuffer } {
  const context = new AudioContext();
  const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  return { context, noise };
}

function sound(context: AudioContext, noise: AudioBuffer, voice: Voice, volume: number): void {
  const [wave, from, to, gain, length, at = 0] = voice;
  const start = context.currentTime + at;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain * volume, start + (length > 1 ? 0.25 : 0.004));
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  const pitched =
    wave === 'noise'
      ? new BiquadFilterNode(context, { type: 'bandpass' })
      : new OscillatorNode(context, { type: wave });
  const source =
    pitched instanceof OscillatorNode ? pitched : new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  if (source !== pitched) source.connect(pitched);
  pitched.frequency.setValueAtTime(from, start);
  pitched.frequency.exponentialRampToValueAtTime(to, start + length);
  pitched.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}
