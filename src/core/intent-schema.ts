import * as z from 'zod';
import { DIRECTIONS } from './grid.ts';
import type { Intent } from './intent.ts';

export const flag = z.literal(true).optional();
export const share = z.number().min(0).max(1);
const tilt = z.number().min(-1).max(1);

/** An intent from outside pixelrig's own code: from a recording, or from the pilot of a user's game. */
export const intentSchema: z.ZodType<Intent> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('move'), direction: z.enum(DIRECTIONS), repeat: flag }),
  z.object({ type: z.literal('act'), wave: flag }),
  z.object({ type: z.literal('point'), x: z.int(), y: z.int() }),
  z.object({
    type: z.literal('live'),
    stick: z.object({ x: tilt, y: tilt }).optional(),
    button: z.boolean().optional(),
    distanceCm: z.number().min(0).max(400).nullable().optional(),
    inputs: z.record(z.string(), share).optional(),
  }),
  z.object({ type: z.literal(['waveEnd', 'mark', 'pause', 'resume']) }),
]);
