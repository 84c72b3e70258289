import { fileURLToPath } from 'node:url';

/** This file lies two folders deep in a checkout, and so does the bundled code that holds it in the package. */
const ROOT = new URL('../../', import.meta.url);

/** The path of a file that pixelrig ships, such as `rigs/uno.yaml`. */
export function packagePath(file: string): string {
  return fileURLToPath(new URL(file, ROOT));
}
