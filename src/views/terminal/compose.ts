import { clamp, type Size } from '../../core/grid.ts';
import type { MenuView, ViewState } from '../../core/view-state.ts';
import { say } from '../../core/words.ts';
import { COUNTDOWN_WORDS, invitationText, placeTexts, practiceText } from '../captions.ts';
import { coverWhilePaused } from '../covered-board.ts';
import { sideTable } from '../score-table.ts';
import { below, drawControls, drawLegend, drawMenu, drawScores, menuSize } from './aside.ts';
import { keysBar, readingsBar, scoreBar, titleBar } from './bars.ts';
import { BOLD, type Box, type Canvas, clear, fill, wrap, write } from './canvas.ts';
import { drawGridPane } from './grid-pane.ts';
import { layOutPanes, type PaneLayout } from './layout.ts';
import { drawBorder, drawMatrix, drawMatrixInLetters } from './panes.ts';
import { type Phrase, type Span, writePhrases } from './phrases.ts';
import { countdownPoster, drawDialog, drawPoster, namePoster, slidePoster, verdictPoster } from './posters.ts';
import { ACCENT, BACKGROUND, BAR, MOODS, STRONG, TEXT } from './theme.ts';

const MENU_ROOM: Size = { width: 30, height: 8 };
const LEGEND_ROOM: Size = { width: 18, height: 8 };
/** The view's largest size. In a larger window it is centred, so that the eye need not travel far. */
const LARGEST: Size = { width: 200, height: 42 };

function drawBar(canvas: Canvas, y: number, phrases: readonly Phrase[], paper = BACKGROUND): void {
  fill(canvas, { x: 0, y, width: canvas.width, height: 1 }, { paper });
  const width = Math.min(canvas.width - 2, LARGEST.width);
  writePhrases(canvas, { x: (canvas.width - width) >> 1, y, width, height: 1 }, phrases);
}

/** Draws the bars for which the window is high enough, and returns the rows between them. */
function drawBars(canvas: Canvas, viewState: ViewState): Box {
  let top = 0;
  let bottom = canvas.height;
  if (canvas.height >= 8) drawBar(canvas, top++, titleBar(viewState), BAR);
  if (canvas.height >= 4) drawBar(canvas, top++, scoreBar(viewState));
  if (canvas.height >= 10) drawBar(canvas, --bottom, keysBar(viewState), BAR);
  if (canvas.height >= 23 && !viewState.stand) drawBar(canvas, --bottom, readingsBar(viewState));
  return { x: 0, y: top, width: canvas.width, height: bottom - top };
}

/** How many rows to keep free for messages. A stand has no line of readings, so at 80×24 it has three and not two. */
function messageRowsIn({ height }: Box): number {
  return height >= 20 ? Math.min(3, height - 18) : height >= 8 ? 1 : 0;
}

/** The messages to show, most urgent first, since the later ones may find no room. */
function messagesOf({ screen, board, notices, readings, stand, words, benchUrl }: ViewState): Span[] {
  const { menu, round, mode, howToPlay } = screen;
  const good = { ink: MOODS.good, emphasis: BOLD };
  const warning = { ink: MOODS.warning };
  // A stand that serves no page has only the terminal for its visitors. Its notices are printed when it ends.
  const forOrganiser = !stand || benchUrl !== undefined;
  const messages: (readonly [string | undefined, Span[1]])[] = [
    [forOrganiser ? board.offer && `There is an Uno on ${board.offer}. Press U to play on it.` : undefined, good],
    [round?.hint, { ink: ACCENT }],
    ...(forOrganiser ? notices : []).toReversed().map((notice) => [notice, warning] as const),
    [mode === 'attract' ? say(words, invitationText(readings)) : placeTexts(round, words).join(', '), good],
    [mode === 'paused' || mode === 'attract' ? undefined : round?.status.message, TEXT],
    [menu?.note, TEXT],
    [practiceText(screen), warning],
    [stand && mode !== 'over' ? howToPlay?.goal : undefined, STRONG],
  ];
  return messages.filter((message): message is Span => Boolean(message[0]));
}

/**
 * Draws the messages under the panes, and over the line of readings if they need it. Only a long first message may
 * cover a pane.
 */
function drawMessages(canvas: Canvas, body: Box, top: number, viewState: ViewState): void {
  const width = Math.min(canvas.width - 2, LARGEST.width);
  const messages = messagesOf(viewState).map(([text, style]) => wrap(text, width).map((line): Span => [line, style]));
  const bottom = canvas.height >= 10 ? canvas.height - 1 : canvas.height;
  const start = Math.min(top, bottom - Math.min(messages[0]?.length ?? 0, Math.floor(body.height / 3)));
  // The first is shown as far as it goes, and a later one whole or not at all.
  const [lines = [], ...later] = messages;
  for (const message of later) if (start + lines.length + message.length <= bottom) lines.push(...message);
  lines.slice(0, bottom - start).forEach(([text, style], row) => {
    const y = start + row;
    fill(canvas, { x: 0, y, width: canvas.width, height: 1 }, { paper: BACKGROUND });
    write(canvas, { x: (canvas.width - width) >> 1, y }, text, style, width);
  });
}

/**
 * Places the menu beside the panes, with the scores, if it fits there. Otherwise it covers the matrix, which is only
 * showing the same menu.
 */
function placeMenu(menu: MenuView, { aside, matrix }: PaneLayout, area: Box): { menu: Box; scores?: Box } {
  const { width, height } = menuSize(menu);
  if (aside.width < width || aside.height < height) {
    const cover = {
      width: Math.min(area.width, Math.max(width, matrix?.box.width ?? 0)),
      height: Math.min(area.height, Math.max(height, matrix?.box.height ?? 0)),
    };
    // A menu wider than the matrix grows to the left, where it hides none of the board.
    const x = matrix ? matrix.box.x + matrix.box.width - cover.width : aside.x;
    return { menu: { ...cover, x: clamp(x, 0, area.width - cover.width), y: area.y } };
  }
  const left = Math.max(width, MENU_ROOM.width);
  if (aside.width < left + MENU_ROOM.width) return { menu: { ...aside, height }, scores: below(aside, height) };
  return {
    menu: { ...aside, width: left, height },
    scores: { ...aside, x: aside.x + left, width: aside.width - left },
  };
}

function drawAside(canvas: Canvas, layout: PaneLayout, area: Box, viewState: ViewState, coloured: boolean): void {
  const { menu, round, howToPlay } = viewState.screen;
  const slide = slidePoster(viewState, layout.aside) ?? verdictPoster(viewState, layout.aside);
  if (slide) {
    drawPoster(
      canvas,
      {
        ...layout.aside,
        height: Math.min(layout.aside.height, Math.max(slide.length, layout.matrix?.box.height ?? 0)),
      },
      slide,
    );
    return;
  }
  if (menu) {
    const boxes = placeMenu(menu, layout, area);
    drawMenu(canvas, boxes.menu, menu);
    if (boxes.scores) drawScores(canvas, boxes.scores, sideTable(viewState));
    return;
  }
  // When the aside is beside the panes, it starts level with their first row and not with their borders.
  let room = below(layout.aside, layout.aside.y === area.y ? 1 : 0);
  const use = (rows: number): void => {
    room = below(room, rows && rows + 1);
  };
  if (viewState.stand && howToPlay) use(drawControls(canvas, room, howToPlay));
  use(drawLegend(canvas, room, round?.status.legend ?? [], coloured));
  drawScores(canvas, room, sideTable(viewState));
}

function drawError(canvas: Canvas, area: Box, error: string): void {
  const width = Math.min(area.width, 100);
  const lines = wrap(error, width - 4).slice(0, Math.max(1, area.height - 2));
  const height = lines.length + 2;
  const box = { x: (area.width - width) >> 1, y: area.y + Math.max(0, area.height - height), width, height };
  const inside = drawBorder(canvas, box, 'Error in the game', { ink: MOODS.bad }, { ink: MOODS.bad, emphasis: BOLD });
  for (const [row, line] of lines.entries()) write(canvas, { x: inside.x + 1, y: inside.y + row }, line, TEXT);
}

/** A string that changes whenever the drawing would. It costs far less than drawing, so it is used to skip a redraw. */
export function gistOf(viewState: ViewState): string {
  const { screen, leds } = viewState;
  const round = screen.round && { ...screen.round, ticks: screen.mode === 'stepping' && screen.round.ticks };
  const games = viewState.games.map(({ title }) => title);
  return JSON.stringify({
    ...viewState,
    screen: { ...screen, round },
    leds: `${leds.width} ${leds.pixels.join()}`,
    games,
  });
}

/** Draws a view state on the whole canvas. */
export function compose(canvas: Canvas, uncovered: ViewState, coloured: boolean): void {
  const viewState = { ...uncovered, screen: coverWhilePaused(uncovered.screen) };
  clear(canvas, BACKGROUND);
  const body = drawBars(canvas, viewState);
  const { round, error, nameEntry, countdownSeconds } = viewState.screen;
  const { words } = viewState;
  const board = round?.status.board;
  const area = { ...body, height: Math.min(LARGEST.height, body.height - messageRowsIn(body)) };
  const aside = round ? LEGEND_ROOM : MENU_ROOM;
  const contents = { matrix: viewState.leds, grid: board, odds: round?.odds !== undefined, coloured, aside };
  const layout = layOutPanes(area, contents, board?.cursor !== undefined);
  if (layout.matrix)
    (coloured ? drawMatrix : drawMatrixInLetters)(canvas, layout.matrix, viewState.leds, viewState.ledGain);
  if (layout.grid && board) drawGridPane(canvas, layout.grid, board, round ?? {}, coloured);
  drawAside(canvas, layout, area, viewState, coloured);
  drawMessages(canvas, body, area.y + area.height, viewState);
  if (error) drawError(canvas, area, error);
  if (countdownSeconds !== undefined)
    drawDialog(canvas, area, say(words, COUNTDOWN_WORDS.question), countdownPoster(countdownSeconds, words));
  else if (nameEntry) drawDialog(canvas, area, say(words, 'Your name'), namePoster(nameEntry));
}
