import { CanvasTexture, SRGBColorSpace } from 'three';
import { pick, random } from '../common/landscape.js';

const WIDTH = 810;
const HEIGHT = 570;
const TURN = 2 * Math.PI;

type Pen = OffscreenCanvasRenderingContext2D;
export type Painter = (pen: Pen) => void;

export function paint(painter: Painter): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  painter(canvas.getContext('2d') as Pen);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

function fillBlock(pen: Pen, color: string, x = 0, y = 0, width = WIDTH, height = HEIGHT): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

function fillDisc(pen: Pen, color: string, x: number, y: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

export function drawCurrents(pen: Pen): void {
  fillBlock(pen, '#10254a');
  pen.lineCap = 'round';
  for (let stroke = 0; stroke < 900; stroke++) {
    let [x, y] = [random(-60, WIDTH), random(0, HEIGHT)];
    pen.strokeStyle = pick(['#1f4e8c', '#2f7fc1', '#2f7fc1', '#7cc6e8', '#f6e7b4', '#f2b13c']);
    pen.lineWidth = random(2, 7);
    pen.beginPath();
    for (let step = 0; step < 14; step++) {
      pen.lineTo(x, y);
      const angle = 1.3 * Math.sin(x / 110) + 1.1 * Math.cos(y / 80);
      [x, y] = [x + 6 * Math.cos(angle), y + 6 * Math.sin(angle)];
    }
    pen.stroke();
  }
}

export function drawRidges(pen: Pen): void {
  fillBlock(pen, '#fbd9a8');
  fillDisc(pen, '#fff6e0', 560, 150, 70);
  for (const [row, color] of ['#f5b58a', '#ea8f7a', '#cf6c78', '#a05278', '#6c4070', '#41305c', '#221d3d'].entries()) {
    const phase = random(0, 100);
    pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(0, HEIGHT);
    for (let x = 0; x <= WIDTH; x += 5) {
      pen.lineTo(x, 190 + 55 * row + 32 * Math.sin(x / 95 + phase) + 11 * Math.sin(x / 31 + 2 * phase));
    }
    pen.lineTo(WIDTH, HEIGHT);
    pen.fill();
  }
}

export function drawSunflower(pen: Pen): void {
  fillBlock(pen, '#231a24');
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  for (let seed = 1; seed < 1100; seed++) {
    const [radius, angle] = [15 * Math.sqrt(seed), seed * goldenAngle];
    const [x, y] = [WIDTH / 2 + radius * Math.cos(angle), HEIGHT / 2 + radius * Math.sin(angle)];
    fillDisc(pen, `hsl(${52 - radius / 8} 90% ${66 - radius / 20}%)`, x, y, 5 + radius / 65);
  }
}

export function drawRings(pen: Pen): void {
  const colors = ['#f2c14e', '#f78154', '#4d9078', '#b4436c', '#2e4a7d', '#f6efe0'];
  const [width, height] = [WIDTH / 4, HEIGHT / 3];
  for (let cell = 0; cell < 12; cell++) {
    const [x, y] = [width * (cell % 4), height * Math.floor(cell / 4)];
    fillBlock(pen, pick(colors), x, y, width, height);
    for (let radius = 86; radius > 10; radius -= random(12, 24)) {
      fillDisc(pen, pick(colors), x + width / 2 + random(-4, 4), y + height / 2 + random(-4, 4), radius);
    }
  }
}

export function drawBlocks(pen: Pen): void {
  function divide(x: number, y: number, width: number, height: number): void {
    const share = random(0.3, 0.7);
    if (width * height < random(9000, 45_000)) {
      const color = pick(['#f7f3e8', '#f7f3e8', '#f7f3e8', '#d6402b', '#f4c430', '#24509a']);
      fillBlock(pen, color, x + 5, y + 5, width - 10, height - 10);
    } else if (width > height) {
      divide(x, y, share * width, height);
      divide(x + share * width, y, (1 - share) * width, height);
    } else {
      divide(x, y, width, share * height);
      divide(x, y + share * height, width, (1 - share) * height);
    }
  }
  fillBlock(pen, '#17171c');
  divide(0, 0, WIDTH, HEIGHT);
}
