import { Document, visit } from 'yaml';
import { partsIn } from '../parts/kinds.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import { RIG_VERSION, type Rig } from '../rig/rig.ts';

/** A rig file that reads back as this rig. */
export function rigText(rig: Rig): string {
  const { name, board, baudRate } = rig;
  const sections = partsIn(rig).map(({ kind, part }) => [kind.section, kind.keys.write(part, profileOf(rig))]);
  const document = new Document(
    { version: RIG_VERSION, name, board, baudRate, ...Object.fromEntries(sections) },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = ' Written by "pixelrig calibrate". You may edit it: docs/rig-files.md lists every key.';
  visit(document, {
    Seq(_, list) {
      list.flow = typeof list.get(0) === 'number';
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
