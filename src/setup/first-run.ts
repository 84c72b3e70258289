import type { AttachOptions } from '../attach/attach.ts';
import { isAddress } from '../board/ports/tcp-port.ts';
import type { Prompts } from '../core/prompts.ts';

/** The options with which `attachBoard` asks the user its questions, and calibrates a rig that has no file yet. */
export function askingWith(prompts: Prompts | undefined): Pick<AttachOptions, 'prompts' | 'askForRig'> {
  if (!prompts) return {};
  return {
    prompts,
    async askForRig(found, base) {
      if (isAddress(found.path ?? '')) {
        const rehearses = await prompts.select('This board is emulated, and there is no rig file yet.', [
          { value: true, label: 'Rehearse the calibration, as for a real board' },
          { value: false, label: 'Skip it, and assume the default rig' },
        ]);
        if (!rehearses) return base.rig;
      } else await prompts.note('There is no rig file yet, so a few questions come first.');
      const { calibrate } = await import('./calibrate/calibrate.ts');
      return calibrate(found, prompts, { base });
    },
  };
}
