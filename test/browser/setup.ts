import { ensureChromium } from './chromium.js';

export default function setup() {
  ensureChromium();
}
