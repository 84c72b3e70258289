// The exports of `pixelrig/testing`. Each is a promise to every later release, so add to them sparingly.

export { createFrame } from './core/frame.ts';
export { frameToText } from './core/frame-text.ts';
export type { Breadboard, I2cDevice, Twin } from './parts/twin.ts';
export { type Script, script } from './playback/gestures.ts';
export type { GameEvent } from './recordings/game-events.ts';
export { type ReplayOptions, type ReplayRun, replay } from './recordings/replay.ts';
export type { ReplayResult } from './recordings/replay-result.ts';
export type { Rig } from './rig/rig.ts';
export { loadRig } from './rig-file/rig-file.ts';
export { playTrace } from './testing/play-trace.ts';
export { createVirtualBoard, replayTrace, type TraceOptions, type TraceRun } from './testing/replay-trace.ts';
export { runScript, type ScriptRun, type ScriptRunOptions } from './testing/run-script.ts';
export { readLog, type SensorLog } from './traces/log.ts';
export { findWaves } from './traces/waves.ts';
export type { Fault } from './virtual/faults.ts';
export type { VirtualBoard } from './virtual/virtual-board.ts';
