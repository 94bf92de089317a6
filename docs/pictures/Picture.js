// Just enough SVG for the manual's pictures. They have their own background, so that they suit light and dark pages.
import { Box3, Vector3 } from 'three';

export const [AMBER, BLUE, PINK, GREY, WHITE] = ['#ffb454', '#6fd3f7', '#ff8fb8', '#9ba4bd', '#e9ecf5'];
const WIDTH = 640;

const round = (value) => Number(value.toFixed(1));

/** The values of `at` at even steps from 0 to `end`. */
export const sweep = (end, at, steps = 160) => Array.from({ length: steps + 1 }, (_, i) => at((end * i) / steps));

/** A path's points, placed in a picture. */
export const outline = (path, place) => sweep(1, (share) => place(path.getPointAt(share)));

/** A drawing, in pixels from its top left corner. Points are `[x, y]`. */
export class Picture {
  #parts = [];

  constructor(title, height) {
    this.title = title;
    this.height = height;
  }

  line(points, color, width = 2.5, dashes = 'none') {
    const list = points.map((point) => point.map(round)).join(' ');
    this.#parts.push(
      `<polyline points="${list}" stroke="${color}" stroke-width="${width}" stroke-dasharray="${dashes}"/>`,
    );
  }

  dot([x, y], color = WHITE, radius = 4.5) {
    this.#parts.push(`<circle cx="${round(x)}" cy="${round(y)}" r="${radius}" fill="${color}"/>`);
  }

  box([left, top], [right, bottom], color) {
    const [x, y, width, height] = [left, top, right - left, bottom - top].map(round);
    this.#parts.push(`<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${color}"/>`);
  }

  text([x, y], words, color = GREY, anchor = 'start') {
    const label = `${words}`.replace(/^-/, '−');
    this.#parts.push(`<text x="${round(x)}" y="${round(y)}" fill="${color}" text-anchor="${anchor}">${label}</text>`);
  }

  /** Names the colours, in a row along the top. */
  legend(colors) {
    Object.entries(colors).forEach(([words, color], i) => {
      this.text([24 + 200 * i, 32], words, color);
    });
  }

  /** Returns the function that places a point as seen from above, so that all of `points` fit below the legend. */
  plan(points, left = 50) {
    const bounds = new Box3().setFromPoints(points);
    const [size, center] = [bounds.getSize(new Vector3()), bounds.getCenter(new Vector3())];
    const [right, top, bottom] = [WIDTH - 50, 70, this.height - 36];
    const scale = Math.min((right - left) / size.x, (bottom - top) / size.z);
    return ({ x, z }) => [(left + right) / 2 + scale * (x - center.x), (top + bottom) / 2 + scale * (z - center.z)];
  }

  /** A camera on a plan, as a wedge that opens the way that it looks. */
  view(place, { position, quaternion }, color = BLUE) {
    const [x, y] = place(position);
    const ahead = new Vector3(0, 0, -1).applyQuaternion(quaternion);
    const heading = Math.atan2(ahead.z, ahead.x);
    const corner = (turn) => [x + 24 * Math.cos(heading + turn), y + 24 * Math.sin(heading + turn)];
    this.line([[x, y], corner(-0.4), corner(0.4), [x, y]], color, 1.5);
  }

  /** A vehicle on a plan, as a bar along its +Z. */
  car(place, { position, quaternion }, length, color = BLUE) {
    const end = (side) => new Vector3(0, 0, (side * length) / 2).applyQuaternion(quaternion).add(position);
    this.line([place(end(-1)), place(end(1))], color, 9);
  }

  /** Draws a graph's axes in a box, and returns the function that places a value in it. Each axis spans its marks. */
  graph([left, top], [right, bottom], { title, x: xMarks, y: yMarks, xLabel }) {
    const share = (marks, value) => (value - marks[0]) / (marks.at(-1) - marks[0]);
    const place = (x, y) => [left + share(xMarks, x) * (right - left), bottom - share(yMarks, y) * (bottom - top)];
    for (const mark of yMarks) {
      const [, y] = place(0, mark);
      this.line(
        [left, right].map((x) => [x, y]),
        '#39425d',
        1,
      );
      this.text([left - 8, y + 5], mark, GREY, 'end');
    }
    for (const mark of xMarks) this.text([place(mark, 0)[0], bottom + 20], mark, GREY, 'middle');
    this.text([left, top - 14], title, WHITE);
    if (xLabel) this.text([right, bottom + 40], xLabel, GREY, 'end');
    return place;
  }

  toString() {
    const size = `width="${WIDTH}" height="${this.height}"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${WIDTH} ${this.height}">
<title>${this.title}</title>
<rect ${size} rx="8" fill="#141824"/>
<g fill="none" stroke-linejoin="round" font-family="system-ui, sans-serif" font-size="16">
${this.#parts.join('\n')}
</g>
</svg>
`;
  }
}
