// Puts pixelrig's own messages into words, for a wire trace. It covers each protocol of docs/protocol.md, and reads
// each message with the decoders that the host and the virtual board use.
import { counted } from '../../core/text.ts';
import { decodeEnvelope } from '../../protocol/envelope.ts';
import type { PackedFrame } from '../../protocol/packed-frame.ts';
import { decodeReply, type Reply } from '../../protocol/replies.ts';
import { decodeRequest, type Request } from '../../protocol/requests.ts';
import { decodeOpen } from '../../protocol/setup.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import { decodeReceipt, decodeTransfer } from '../../protocol/transfer.ts';
import type { TrafficDirection } from '../../protocol/wire-tap.ts';
import { explainFirmata, wordsOf } from './explain-firmata.ts';

/** A message's name, followed by what it carries. */
type Parts = readonly string[];

function fieldsOf(record: object): Parts {
  return Object.entries(record).map(([name, value]) => `${wordsOf(name)} ${value}`);
}

function outputsOf(hertz: number, frame?: PackedFrame): Parts {
  const tone = hertz > 0 ? [`tone ${hertz} Hz`] : [];
  return frame ? [`${frame.form} frame of ${counted(frame.bytes.length, 'byte')}`, ...tone] : tone;
}

function echoOf(echoMicros: number): string {
  return echoMicros > 0 ? `echo ${echoMicros} µs` : 'no echo';
}

function firmataIn(bytes: Uint8Array, direction: TrafficDirection): Parts {
  const parts: string[] = [];
  createSplitter(direction, (message) => parts.push(`[${explainFirmata(message, direction)}]`))(bytes);
  return parts;
}

function requestParts(request: Request): Parts {
  if (request.type === 'start') return ['start', `baud rate ${request.baudRate}`, ...fieldsOf(request.wiring)];
  if (request.type === 'rate') return ['rate', `baud rate ${request.baudRate}`];
  if (request.type === 'frame') return ['show', ...outputsOf(request.hertz, request.frame)];
  return request.type === 'poll' ? ['poll', ...outputsOf(request.hertz)] : [request.type];
}

function replyParts(reply: Reply): Parts {
  if (reply.type === 'hello') {
    const protocols = reply.newest ? `protocols ${reply.version} to ${reply.newest}` : `protocol ${reply.version}`;
    return ['hello', protocols, ...(reply.features ?? []).map(wordsOf)];
  }
  if (reply.type === 'refused' && reply.reason) return ['refused', wordsOf(reply.reason)];
  if (reply.type === 'noSession' && reply.messagesTaken !== undefined) {
    return ['no session', `messages taken ${reply.messagesTaken}`];
  }
  if (reply.type !== 'done') return [wordsOf(reply.type)];
  const { levels, pings, echoMicros, analog } = reply.readings;
  const highPins = [...levels.toString(2)].reverse().flatMap((level, pin) => (level === '1' ? pin : []));
  const lists = [`high pins ${highPins.join(' ') || 'none'}`, `analog ${analog.join(' ') || 'none'}`];
  return ['done', ...lists, counted(pings, 'ping'), echoOf(echoMicros)];
}

function toBoardParts(message: Uint8Array): Parts | undefined {
  const transfer = decodeTransfer(message);
  if (transfer) {
    const { hertz, frame, messages, ...counts } = transfer;
    return ['transfer', ...outputsOf(hertz, frame), ...firmataIn(messages, 'toBoard'), ...fieldsOf(counts)];
  }
  const setup = decodeOpen(message);
  if (setup) return ['open', ...fieldsOf(setup)];
  const request = decodeRequest(message);
  return request && requestParts(request);
}

function toHostParts(message: Uint8Array): Parts | undefined {
  const receipt = decodeReceipt(message)?.receipt;
  if (receipt) {
    const { echoes, reports, analogReports, ...counts } = receipt;
    const firmata = [reports, analogReports].flatMap((bytes) => firmataIn(bytes, 'toHost'));
    return ['receipt', ...echoes.map(({ echoMicros }) => echoOf(echoMicros)), ...firmata, ...fieldsOf(counts)];
  }
  const reply = decodeReply(message)?.reply;
  return reply && replyParts(reply);
}

/** Describes one whole sysex message that has pixelrig's id. */
export function explainEnvelope(message: Uint8Array, direction: TrafficDirection): string {
  const envelope = decodeEnvelope(message);
  if (!envelope) return 'DAMAGED pixelrig message: its length or its checksum is wrong';
  const parts = direction === 'toBoard' ? toBoardParts(message) : toHostParts(message);
  const [name, ...details] = parts ?? ['unknown pixelrig message', `code ${envelope.code}`];
  return `${name} #${envelope.sequence}${details.length > 0 ? ': ' : ''}${details.join(', ')}`;
}
