import type { TableField } from 'three-path-follower/formats';
import { create } from '../../../shared/dom.js';
import { AXIS_NAMES, areSquare } from '../../axes.js';
import { button } from '../../button.js';
import type { Preview } from './RouteFile.js';
import type { Film, RouteChoices } from './shapeRoute.js';

type Parsing = NonNullable<RouteChoices['parsing']>;

/** The control for each of `parsePath`'s options. */
const LABELS = { pick: 'Route', columns: 'Columns', timeUnit: 'Unit of time', decimal: 'Decimal mark' };

const FILMS: Record<Film, string> = { route: 'As in the file', flyOver: 'Fly-over', tour: 'Tour of the cameras' };

/** The least and the most seconds of a fly-over. */
const FILM_SECONDS = { min: '1', max: '3600' };

// biome-ignore format: related fields share a line
const FIELDS: TableField[] = [
  'x', 'y', 'z', 'latitude', 'longitude', 'height', 'time', 'name',
  'qx', 'qy', 'qz', 'qw', 'lookAtX', 'lookAtY', 'lookAtZ', 'frontX', 'frontY', 'frontZ', 'upX', 'upY', 'upZ',
  'fov', 'horizontalFov', 'zoom', 'roll', 'spin', 'hold', 'speed', 'duration', 'cut', 'tension', 'bias', 'continuity',
];

/** A message of `parsePath`, with the preview's controls in place of the options that a program would set. */
export function inStudioWords(message: string): string {
  return message
    .replace(/with the columns option|(?<=use )the columns option/g, 'what each column holds under “Columns”')
    .replace('use what each', 'choose what each')
    .replace(/the (columns|timeUnit|decimal) option/g, (_, option: keyof Parsing) => `“${LABELS[option]}”`)
    .replace(/it is a model, with faces.*/, '$&. To use it as scenery, export it as .glb')
    .replace(/load it with GLTFLoader.*/, 'give it a name that ends in .glb');
}

/** `choices` are pairs of a value and its words. */
function menu<Value>(
  label: string,
  choices: [Value, string][],
  value: Value,
  choose: (value: Value) => void,
): HTMLElement {
  const select = create('select', { ariaLabel: label }, ...choices.map(([, words]) => create('option', {}, words)));
  select.selectedIndex = choices.findIndex(([choice]) => choice === value);
  select.addEventListener('change', () => choose(choices[select.selectedIndex][0]));
  return create('label', {}, create('span', { title: label }, label), select);
}

function checkbox(label: string, checked: boolean, choose: (checked: boolean) => void): HTMLElement {
  const box = create('input', { type: 'checkbox', ariaLabel: label, checked, onchange: () => choose(box.checked) });
  return create('label', {}, create('span', {}, label), box);
}

function secondsField(label: string, seconds: number, choose: (seconds: number) => void): HTMLElement {
  const onchange = (): unknown => field.reportValidity() && choose(field.valueAsNumber);
  const rules = { ...FILM_SECONDS, step: 'any', required: true };
  const field = create('input', { type: 'number', ariaLabel: label, value: `${seconds}`, ...rules, onchange });
  return create('label', {}, create('span', {}, label), field);
}

const named = <Value extends string>(values: Value[]): [Value, string][] => values.map((value) => [value, value]);

function columnMenus(
  preview: Preview,
  chosen: Parsing['columns'],
  choose: (columns: Parsing['columns']) => void,
): HTMLElement {
  const { headings = [], ignored = [], option } = preview;
  const byHeading = FIELDS.map((field) => [
    field,
    headings.findIndex((it) => it.toLowerCase() === field.toLowerCase()),
  ]);
  const columns: Record<string, unknown> = chosen ?? preview.columns ?? Object.fromEntries(byHeading);
  const held = headings.map((_, column) => FIELDS.find((field) => columns[field] === column));
  const apply = (fields: typeof held): void =>
    choose(Object.fromEntries(FIELDS.map((field) => [field, fields.includes(field) ? fields.indexOf(field) : null])));
  const menus = headings.map((heading, column) =>
    menu(heading || `column ${column + 1}`, [[undefined, 'ignored'], ...named(FIELDS)], held[column], (field) =>
      // A field that another column had is swapped for this column's.
      apply(held.map((other, at) => (at === column ? field : field && other === field ? held[column] : other))),
    ),
  );
  const summary = create('summary', {}, `${LABELS.columns}${ignored.length ? ` (${ignored.length} ignored)` : ''}`);
  const accept = option === 'columns' && !chosen ? [button('Read them like this', () => apply(held))] : [];
  return create('details', { open: option === 'columns' }, summary, ...menus, ...accept);
}

/** A control for each choice that applies to the file. `choose` gets all the choices, with one changed. */
export function choiceFields(
  preview: Preview,
  chosen: RouteChoices,
  choose: (chosen: RouteChoices) => void,
): HTMLElement[] {
  const { names = [], pick, option, headings = [], films = [], shaping = {} } = preview;
  const { film, seconds, recordedPace, up, nose, top, closed, smoothing } = shaping;
  const { timeUnit, decimal, columns } = chosen.parsing ?? {};
  const shape = (change: RouteChoices): void => choose({ ...chosen, ...change });
  const parse = (change: Parsing): void => shape({ parsing: { ...chosen.parsing, ...change } });
  const tops = AXIS_NAMES.filter((axis) => nose && areSquare(axis, nose));
  const units: [Parsing['timeUnit'], string][] = [
    ['h', 'hours'],
    ['min', 'minutes'],
    ['s', 'seconds'],
    ['ms', 'milliseconds'],
    ['us', 'microseconds'],
    ['ns', 'nanoseconds'],
  ];
  const marks: [Parsing['decimal'], string][] = [
    ['.', 'point: 1.5'],
    [',', 'comma: 1,5'],
  ];
  return [
    names.length > 1 &&
      menu(LABELS.pick, [...names.entries()], pick, (pick) =>
        choose({ parsing: { pick }, film: chosen.film, seconds: chosen.seconds }),
      ),
    films.length > 1 &&
      menu(
        'Shot',
        films.map((film) => [film, FILMS[film]]),
        film,
        (film) => shape({ film }),
      ),
    seconds !== undefined && secondsField('Length (s)', seconds, (seconds) => shape({ seconds })),
    recordedPace !== undefined &&
      checkbox('Keep changes of speed', recordedPace, (recordedPace) => shape({ recordedPace })),
    up && menu('Up axis', named(AXIS_NAMES), up, (up) => shape({ up })),
    nose &&
      menu('Body’s nose', named(AXIS_NAMES), nose, (nose) =>
        shape({ nose, top: top && areSquare(nose, top) ? top : undefined }),
      ),
    top && menu('Body’s top', named(tops), top, (top) => shape({ nose, top })),
    closed !== undefined && checkbox('Closed loop', closed, (closed) => shape({ closed })),
    smoothing !== undefined && checkbox('Smooth out noise', smoothing, (smoothing) => shape({ smoothing })),
    (timeUnit || option === 'timeUnit') && menu(LABELS.timeUnit, units, timeUnit, (timeUnit) => parse({ timeUnit })),
    (decimal || option === 'decimal') && menu(LABELS.decimal, marks, decimal, (decimal) => parse({ decimal })),
    headings.length > 0 && columnMenus(preview, columns, (columns) => parse({ columns })),
  ].filter((field) => field instanceof HTMLElement);
}
