import type { Sample, SampleOf } from './sample.ts';

/** The newest sample from each of a rig's controls. */
export class LatestSamples {
  private readonly bySource = new Map<string, Sample>();

  note(sample: Sample): void {
    this.bySource.set(sample.type === 'input' ? `input ${sample.name}` : sample.type, sample);
  }

  of<Type extends Exclude<Sample['type'], 'input'>>(type: Type): SampleOf<Type> | undefined {
    return this.bySource.get(type) as SampleOf<Type> | undefined;
  }

  input(name: string): SampleOf<'input'> | undefined {
    return this.bySource.get(`input ${name}`) as SampleOf<'input'> | undefined;
  }

  all(): Sample[] {
    return [...this.bySource.values()];
  }

  /** Those of the button and the named inputs, which report only when they change. A late listener needs them. */
  switches(): Sample[] {
    return this.all().filter(({ type }) => type === 'button' || type === 'input');
  }
}
