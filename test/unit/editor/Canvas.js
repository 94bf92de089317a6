const BOX = { left: 30, top: 50, width: 800, height: 600 };

/** As much of a canvas as the editor uses, for tests and benchmarks in Node. It is not at the window's corner. */
export class Canvas extends EventTarget {
  style = { touchAction: '' };

  getBoundingClientRect() {
    return BOX;
  }

  setPointerCapture() {}

  /** The window's pixel for a point in normalised device coordinates. */
  toClient({ x, y }) {
    return [BOX.left + ((x + 1) * BOX.width) / 2, BOX.top + ((1 - y) * BOX.height) / 2];
  }

  send(type, fields) {
    this.dispatchEvent(Object.assign(new Event(type, { cancelable: true }), fields));
  }

  pointer(type, [clientX, clientY], fields = {}) {
    this.send(type, { clientX, clientY, pointerId: 1, pointerType: 'mouse', isPrimary: true, button: 0, ...fields });
  }
}
