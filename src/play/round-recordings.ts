import type { Game } from '../core/game.ts';
import type { Calibration } from '../core/sample.ts';
import type { Round } from '../engine/round.ts';
import { Recorder } from '../recordings/recorder.ts';
import type { RecordingFiles } from '../recordings/recording-files.ts';
import { declaredId } from '../user-games/shared-ids.ts';
import type { PlayBoard } from './play-board.ts';

export interface RecordingOptions {
  readonly board: PlayBoard;
  /** Without it, recordings are kept in memory only. */
  readonly recordingFiles?: RecordingFiles;
  /** Where a user's game came from. */
  fileOf?(game: Game): string | undefined;
}

/** Starts a recorder for each round that a player starts, and remembers the last. */
export class RoundRecordings {
  lastRound: Round | undefined;
  /** The recorder of `lastRound`. A show has none. */
  recorder: Recorder | undefined;

  constructor(private readonly options: RecordingOptions) {}

  start(round: Round, { piloted, calibration }: { piloted: boolean; calibration: Calibration }): Recorder | undefined {
    const { board, recordingFiles, fileOf } = this.options;
    const { game, options, seed, matrix } = round.setup;
    const rig = { ...board.rig, matrix, colours: board.rig.matrix.colours };
    const header = { game: declaredId(game), gameFile: fileOf?.(game), options, seed, piloted, rig, calibration };
    this.lastRound = round;
    this.recorder = game.show ? undefined : new Recorder(round, header, recordingFiles?.open(header.game));
    return this.recorder;
  }
}
