import type { OptionValue, Setting } from '../../../core/settings.ts';
import type { GameChoice } from '../../../core/view-state.ts';
import { byId, element, setText } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';
import type { Picture } from '../../web/picture.ts';

interface Field {
  readonly control: HTMLInputElement | HTMLSelectElement;
  /** undefined leaves the setting to its default. */
  read(): OptionValue | undefined;
}

function fieldFor(setting: Setting, value: OptionValue | undefined): Field {
  if (setting.type === 'choice') {
    const control = element('select', '', ...setting.choices.map((choice) => new Option(choice, choice)));
    control.value = String(value ?? setting.default);
    return { control, read: () => control.value };
  }
  const control = element('input', '');
  if (setting.type === 'switch') {
    Object.assign(control, { type: 'checkbox', checked: value ?? setting.default });
    return { control, read: () => control.checked };
  }
  const { min, max, fractions } = setting;
  const placeholder = String(setting.default ?? 'auto');
  Object.assign(control, { type: 'number', min, max, step: fractions ? 'any' : 1, placeholder, value: value ?? '' });
  return { control, read: () => (control.value === '' ? undefined : control.valueAsNumber) };
}

/** A form made from a game's own list of settings. It stays open until pixelrig has started the game. */
export class SettingsForm {
  private readonly dialog = byId<HTMLDialogElement>('settings');
  private readonly game = byId<HTMLSelectElement>('game');
  private games: readonly GameChoice[] = [];
  private fields: (readonly [Setting, Field])[] = [];
  /** The id of the `start` request whose reply the form is waiting for. */
  private awaited: string | undefined;

  constructor(private readonly feed: Feed) {
    const form = byId('settings-form');
    this.game.onchange = () => this.showFields();
    byId('cancel').onclick = () => this.close();
    this.dialog.oncancel = () => this.close();
    form.oninput = () => {
      setText('refusal', '');
      feed.send({ type: 'wake' });
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.submit(event.submitter?.id === 'pilot');
    };
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  open(): void {
    if (!this.feed.picture?.games.length) return;
    const { games, screen } = this.feed.picture;
    this.feed.send(screen.mode === 'playing' ? { type: 'intent', intent: { type: 'pause' } } : { type: 'wake' });
    const wanted = screen.round?.game ?? this.game.value;
    this.games = games;
    this.game.replaceChildren(...games.map(({ id, title }) => new Option(title, id, false, id === wanted)));
    this.showFields();
    this.dialog.showModal();
  }

  /**
   * Closes the form once its game has started, or shows why it was refused. The form also closes when the connection is
   * lost, or it would hide the notice that says so.
   */
  show(picture: Picture | undefined): void {
    if (!this.isOpen) return;
    const reply = picture?.startReply;
    const answered = reply !== undefined && reply.id === this.awaited;
    if (answered) this.awaited = undefined;
    if (answered && reply.refusal) setText('refusal', reply.refusal);
    else if (answered || !picture) this.close();
  }

  private close(): void {
    this.awaited = undefined;
    this.dialog.close();
    // The dialog hands the focus back to its button, where the player's first Space would open it again.
    (document.activeElement as HTMLElement | null)?.blur();
  }

  private showFields(): void {
    const { settings, options, hasPilot } = this.games[this.game.selectedIndex];
    this.fields = settings.map((setting) => [setting, fieldFor(setting, options[setting.key])]);
    setText('refusal', '');
    byId('pilot').hidden = !hasPilot;
    byId('fields').replaceChildren(
      ...this.fields.map(([{ key, label, help = '' }, { control }]) => {
        control.name = key;
        control.onchange = () => this.emptyOverridesOf(key);
        return element('label', '', element('span', '', label, element('small', '', help)), control);
      }),
    );
  }

  /**
   * Empties the fields that override a setting which has just been changed. A width typed earlier would otherwise win
   * over a newly chosen level.
   */
  private emptyOverridesOf(key: string): void {
    for (const [setting, { control }] of this.fields) {
      if (setting.type === 'number' && setting.overrides === key) control.value = '';
    }
  }

  private submit(pilot: boolean): void {
    const options = Object.fromEntries(this.fields.map(([{ key }, field]) => [key, field.read()]));
    this.awaited = crypto.randomUUID();
    this.feed.send({ type: 'start', game: this.game.value, options, pilot, id: this.awaited });
  }
}
