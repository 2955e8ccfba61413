/** A wave, its notes in Hz, the seconds between them, how long each lasts, and by what factor its pitch slides. */
export type Tune = [wave: OscillatorType, notes: number[], gap: number, seconds: number, slide: number];

/** A tune that is asked for again within this many seconds is left out: a hundred at once would only be loud. */
const REST = 0.06;

/** Chimes, made on the spot. */
export class Sound<Name extends string> {
  on = true;
  readonly #tunes: Record<Name, Tune>;
  readonly #playedAt = new Map<Name, number>();
  #audio: AudioContext | undefined;

  constructor(tunes: Record<Name, Tune>) {
    this.#tunes = tunes;
  }

  play(name: Name, loudness = 1): void {
    // Browsers allow sound only once the visitor has done something.
    if (!this.on || !navigator.userActivation?.hasBeenActive) return;
    this.#audio ??= new AudioContext();
    const audio = this.#audio;
    if (audio.currentTime < (this.#playedAt.get(name) ?? -REST) + REST) return;
    this.#playedAt.set(name, audio.currentTime);
    const [type, notes, gap, seconds, slide] = this.#tunes[name];
    // These two are rich in overtones, and so sound far louder.
    const peak = loudness * (type === 'square' || type === 'sawtooth' ? 0.04 : 0.1);
    for (const [i, frequency] of notes.entries()) {
      const start = audio.currentTime + i * gap;
      const [wave, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
      wave.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(frequency * slide, start + seconds);
      volume.gain.setValueAtTime(peak, start).exponentialRampToValueAtTime(0.002, start + seconds);
      wave.connect(volume).connect(audio.destination);
      wave.start(start);
      wave.stop(start + seconds);
    }
  }
}
