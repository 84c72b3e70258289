const VOLUME = 0.04;
/** A square wave that starts or stops at once makes a click. */
const FADE_SECONDS = 0.004;

interface Voice {
  readonly context: AudioContext;
  readonly oscillator: OscillatorNode;
  readonly volume: GainNode;
}

/** A board's buzzer. Browsers allow sound only after a key or a click, unless they are started with a flag. */
export class BuzzerSound {
  private voice: Voice | undefined;
  private hertz = 0;

  constructor() {
    for (const event of ['keydown', 'pointerup']) document.addEventListener(event, () => this.wake(), true);
    // A hidden tab gets no pictures, and would hold its last note for ever.
    document.addEventListener('visibilitychange', () => this.sound(0));
  }

  /** 0 is silence. */
  sound(hertz: number): void {
    if (hertz === this.hertz) return;
    const { context, oscillator, volume } = this.wake();
    this.hertz = hertz;
    if (hertz > 0) oscillator.frequency.setValueAtTime(Math.min(hertz, context.sampleRate / 2), context.currentTime);
    volume.gain.setTargetAtTime(hertz > 0 ? VOLUME : 0, context.currentTime, FADE_SECONDS);
  }

  /** A tone has been asked for, and the browser has not allowed it. */
  get blocked(): boolean {
    return this.voice?.context.state === 'suspended' && this.voice.context.currentTime === 0;
  }

  private wake(): Voice {
    if (!this.voice) {
      const context = new AudioContext();
      const oscillator = new OscillatorNode(context, { type: 'square' });
      const volume = new GainNode(context, { gain: 0 });
      oscillator.connect(volume).connect(context.destination);
      oscillator.start();
      this.voice = { context, oscillator, volume };
    }
    if (this.voice.context.state === 'suspended') void this.voice.context.resume();
    return this.voice;
  }
}
