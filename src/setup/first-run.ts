import type { AttachOptions } from '../attach/attach.ts';
import type { Prompts } from '../core/prompts.ts';

/** The options with which `attachBoard` asks the user its questions, and calibrates a rig that has no file yet. */
export function askingWith(prompts: Prompts | undefined): Pick<AttachOptions, 'prompts' | 'askForRig'> {
  if (!prompts) return {};
  return {
    prompts,
    async askForRig(found, base) {
      const { calibrate } = await import('./calibrate/calibrate.ts');
      await prompts.note('There is no rig file yet, so a few questions come first.');
      return calibrate(found, prompts, { base });
    },
  };
}
