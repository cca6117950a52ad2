// The live camera: shows it in a <video>, and gives its frames. It is off while the page is hidden.

// A phone's back camera, or else whichever there is, such as a laptop's webcam. No height is asked
// for, since the browser would crop the picture to match it.
const CAMERA = { facingMode: "environment", width: 1280 };
const CODES = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};

const failure = (code, cause) => Object.assign(new Error(code, { cause }), { code });

function stop(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

export class Viewfinder {
  #video;
  #wishes;
  #isClosed = false;
  #wake; // ends the wait of a call to `frame` that was made while the page was hidden
  #visibilityChanged = () => (document.hidden ? this.#turnOff() : this.#wake?.());

  /** `wishes` are further constraints on the video, such as `frameRate`. */
  constructor(video, wishes = {}) {
    this.#wishes = { ...CAMERA, ...wishes };
    this.#video = Object.assign(video, { muted: true, playsInline: true });
    document.addEventListener("visibilitychange", this.#visibilityChanged);
  }

  /**
   * Resolves to what the camera sees now, as an ImageBitmap, or to null once this is closed. It
   * turns the camera on if need be, and waits while the page is hidden. Make one call at a time.
   *
   * Rejects with an Error whose `code` is "insecure" (plain HTTP), "refused", "missing" or "busy".
   * Its sentence is `camera-${code}` in templates/camera/texts.html.
   */
  async frame() {
    while (!this.#isClosed) {
      if (document.hidden) await new Promise((wake) => (this.#wake = wake));
      else if (!this.#video.srcObject?.active) await this.#turnOn();
      else return await this.#grab();
    }
    return null;
  }

  close() {
    this.#isClosed = true;
    document.removeEventListener("visibilitychange", this.#visibilityChanged);
    this.#turnOff();
    this.#wake?.();
  }

  async #grab() {
    const frame = await createImageBitmap(this.#video).catch((error) => {
      if (this.#video.srcObject) throw failure("busy", error);
    });
    if (frame && !this.#isClosed) return frame;
    frame?.close();
    return this.frame(); // it was hidden or closed meanwhile
  }

  async #turnOn() {
    if (!navigator.mediaDevices) throw failure("insecure");
    let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ video: this.#wishes });
      // The browser's question may have been open for a long time.
      if (this.#isClosed || document.hidden) return stop(stream);
      this.#video.srcObject = stream;
      await this.#video.play();
    } catch (error) {
      const wasTurnedOff = this.#isClosed || (stream && !this.#video.srcObject);
      this.#turnOff();
      if (!wasTurnedOff) throw failure(CODES[error.name] ?? "busy", error);
    }
  }

  #turnOff() {
    stop(this.#video.srcObject);
    this.#video.srcObject = null;
  }
}
