// Pans and zooms the `.world` group of an SVG board. A square is 20 units, so a foot is 4.

const UNITS_A_FOOT = 4;
const FAR = 0.22; // pixels a unit, below which ships are silhouettes
const SLOP = 5; // pixels that a tap may wander
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  x = 0; // the point at the middle of the board
  y = 0;
  zoom = 1;
  #pointers = new Map();
  #drag = null;
  #tap = null;
  #frame = 0;
  #drawnZoom = 0;

  // `claim(point, event)` may take a one-finger drag by returning {move, end, cancel}.
  // `tap(point, event)` hears a press that nobody claimed, and `home()` gives the box to fit.
  constructor(svg, { least = 0.004, most = 5, claim, tap, home } = {}) {
    Object.assign(this, { svg, least, most, claim, tap, home });
    this.world = svg.querySelector(".world");
    this.slider = svg.parentElement.querySelector("input[data-camera=zoom]");
    this.scaleBar = svg.parentElement.querySelector("[data-camera=scale]");
    this.size = svg.getBoundingClientRect();
    new ResizeObserver(() => {
      this.size = svg.getBoundingClientRect();
      this.#draw();
    }).observe(svg);
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#release(event));
    svg.addEventListener("pointercancel", (event) => this.#release(event));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.parentElement.addEventListener("click", (event) => this.#button(event));
    this.slider?.addEventListener("input", () => {
      this.zoomBy((least * (most / least) ** (this.slider.value / 100)) / this.zoom);
    });
    if (home) this.fit(home());
  }

  // Where a pointer is on the board or, given a group such as a ship, in that group.
  point({ clientX, clientY }, group) {
    if (group) return new DOMPoint(clientX, clientY).matrixTransform(group.getScreenCTM().inverse());
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    return {
      x: this.x + (clientX - left - width / 2) / this.zoom,
      y: this.y + (clientY - top - height / 2) / this.zoom,
    };
  }

  look(x, y, zoom = this.zoom) {
    Object.assign(this, { x, y, zoom: clamp(zoom, this.least, this.most) });
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  zoomToFit({ width, height }, { margin = 24, most = 2.4 } = {}) {
    return Math.min((this.size.width - 2 * margin) / width, (this.size.height - 2 * margin) / height, most);
  }

  fit(box, options) {
    this.look(box.x + box.width / 2, box.y + box.height / 2, this.zoomToFit(box, options));
    this.#draw();
  }

  panBy(right, down) {
    this.look(this.x - right / this.zoom, this.y - down / this.zoom);
  }

  zoomBy(factor, about = this) {
    const zoom = clamp(this.zoom * factor, this.least, this.most);
    const kept = this.zoom / zoom;
    this.look(about.x + (this.x - about.x) * kept, about.y + (this.y - about.y) * kept, zoom);
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { zoom, size } = this;
    const [left, top] = [size.width / 2 - this.x * zoom, size.height / 2 - this.y * zoom];
    this.world.setAttribute("transform", `translate(${left} ${top}) scale(${zoom})`);
    if (zoom !== this.#drawnZoom) this.#showZoom();
    this.svg.dispatchEvent(new CustomEvent("camera"));
  }

  #showZoom() {
    const zoom = (this.#drawnZoom = this.zoom);
    this.svg.style.setProperty("--pin", 1 / zoom);
    this.svg.classList.toggle("far", zoom < FAR);
    this.svg.classList.toggle("near", zoom >= FAR);
    if (this.slider) {
      this.slider.value = (100 * Math.log(zoom / this.least)) / Math.log(this.most / this.least);
    }
    if (this.scaleBar) {
      const pixelsAFoot = zoom * UNITS_A_FOOT;
      const lengths = [5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000];
      const feet = lengths.find((length) => length * pixelsAFoot >= 32) ?? lengths.at(-1);
      this.scaleBar.textContent = `${feet.toLocaleString("en-GB")} ft`;
      this.scaleBar.style.width = `${feet * pixelsAFoot}px`;
    }
  }

  #press(event) {
    if (event.button === 2) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, event);
    this.#abandon();
    if (this.#pointers.size === 1 && event.button === 0) {
      this.#drag = this.claim?.(this.point(event), event);
      this.#tap = this.#drag ? null : event;
    }
    this.svg.setPointerCapture(event.pointerId);
  }

  #abandon() {
    this.#drag?.cancel?.();
    this.#drag = this.#tap = null;
  }

  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    if (this.#drag) return this.#drag.move?.(this.point(event), event);
    if (this.#tap && gap(this.#tap, event) < SLOP) return;
    this.#tap = null;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    const share = this.#pointers.size;
    this.panBy((event.clientX - last.clientX) / share, (event.clientY - last.clientY) / share);
    if (other && gap(last, other)) {
      const [clientX, clientY] = ["clientX", "clientY"].map((at) => (event[at] + other[at]) / 2);
      this.zoomBy(gap(event, other) / gap(last, other), this.point({ clientX, clientY }));
    }
  }

  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") return this.#abandon();
    const [drag, tap] = [this.#drag, this.#tap];
    this.#drag = this.#tap = null;
    drag?.end?.(this.point(event), event);
    // The press, not the release: capture has since made the board the target.
    if (tap) this.tap?.(this.point(tap), tap);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    const rate = event.ctrlKey ? 0.01 : 0.002; // a trackpad's pinch arrives with ctrl held
    this.zoomBy(Math.exp(-clamp(pixels * rate, -0.5, 0.5)), this.point(event));
  }

  #key(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return this.#abandon();
    if (event.key in ARROWS) this.panBy(...ARROWS[event.key].map((way) => way * 60));
    else if (event.key in ZOOM_KEYS) this.zoomBy(ZOOM_KEYS[event.key]);
    else if (event.key === "0" && this.home) this.fit(this.home());
    else return;
    event.preventDefault();
  }

  #button(event) {
    const job = event.target.closest("button[data-camera]")?.dataset.camera;
    if (job === "in") this.zoomBy(1.4);
    if (job === "out") this.zoomBy(1 / 1.4);
    if (job === "fit") this.fit(this.home());
  }
}

function gap(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
