import * as z from 'zod';
import { DIRECTIONS } from '../../core/grid.ts';
import type { PageMessage } from '../web/picture.ts';

export const MAX_MESSAGE_BYTES = 4096;

const cell = z.int().min(0).max(0xffff);
const tilt = z.number().min(-1).max(1);
const distanceCm = z.number().min(0).max(400).nullable();
const name = z.string().max(200);

const intent = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('move'), direction: z.enum(DIRECTIONS), repeat: z.literal(true).optional() }),
  z.strictObject({ type: z.literal('point'), x: cell, y: cell }),
  z.strictObject({
    type: z.literal('live'),
    stick: z.strictObject({ x: tilt, y: tilt }).optional(),
    button: z.boolean().optional(),
    distanceCm: distanceCm.optional(),
  }),
  z.strictObject({ type: z.literal(['act', 'mark', 'pause', 'resume']) }),
]);

/** The messages that move a virtual board's hand, stick and button. */
export const POSES = [
  z.strictObject({ type: z.literal('hand'), distanceCm }),
  z.strictObject({ type: z.literal('stick'), x: tilt, y: tilt }),
  z.strictObject({ type: z.literal('button'), pressed: z.boolean() }),
] as const;

const message: z.ZodType<PageMessage> = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal(['seen', 'hint', 'step', 'wake']) }),
  z.strictObject({ type: z.literal('intent'), intent }),
  z.strictObject({ type: z.literal(['odds', 'mute', 'freeze']), on: z.boolean() }),
  z.strictObject({
    type: z.literal('start'),
    game: name,
    options: z.record(name, z.union([z.number(), name, z.boolean()])),
    pilot: z.boolean(),
    id: name.optional(),
  }),
  z.strictObject({ type: z.literal('menu'), menu: z.int(), line: cell, by: z.literal([-1, 1]).optional() }),
  z.strictObject({ type: z.literal('letter'), letter: z.string().regex(/^\p{L}?$/u) }),
  ...POSES,
  z.strictObject({ type: z.literal('input'), name, value: z.number().min(0).max(1) }),
]);

/** The result gives undefined for any text that is not JSON of the schema's shape. */
export function messageReader<Message>(schema: z.ZodType<Message>): (text: string) => Message | undefined {
  return (text) => {
    try {
      return schema.safeParse(JSON.parse(text)).data;
    } catch {
      return undefined;
    }
  };
}

export const readMessage = messageReader(message);
