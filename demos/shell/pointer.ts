/** The mouse, or one finger, over a canvas. x and y are CSS px from its corner, as `camera.toWorld` takes them. */
export class Pointer {
  x = 0;
  y = 0;
  /** Whether it is over the canvas, or dragging from it. */
  present = false;
  down = false;
  /** Whether the press is a right click, or made with Shift. */
  secondary = false;
  /** Whether the press is a finger's. */
  byTouch = false;
  /** Called as a press begins. */
  onPress: (() => void) | null = null;
  #id: number | null = null;

  constructor(canvas: HTMLCanvasElement) {
    const follow = (event: PointerEvent) => {
      if (this.#id !== null && event.pointerId !== this.#id) return;
      const box = canvas.getBoundingClientRect();
      this.x = event.clientX - box.left;
      this.y = event.clientY - box.top;
      this.present = true;
    };
    const release = (event: PointerEvent) => {
      if (event.pointerId !== this.#id) return;
      this.#id = null;
      this.down = false;
    };
    canvas.addEventListener('pointerdown', (event) => {
      this.#id = event.pointerId;
      canvas.setPointerCapture(event.pointerId);
      follow(event);
      this.down = true;
      this.secondary = event.button === 2 || event.shiftKey;
      this.byTouch = event.pointerType === 'touch';
      this.onPress?.();
    });
    canvas.addEventListener('pointermove', follow);
    canvas.addEventListener('pointerup', release);
    canvas.addEventListener('pointercancel', release);
    canvas.addEventListener('pointerleave', () => {
      this.present = this.down;
    });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  }
}
