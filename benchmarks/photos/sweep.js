// Sweeps a simulated camera across photos that are laid side by side, and gives each frame to the
// reader and to Scan's evidence, as the page does. Resolves to the cards that Scan would show.
async ({ photos, share }) => {
  const STEPS_IN_A_VIEW = 12; // frames until the camera has moved on by its own width
  const AT_REST = 2; // more frames at each end
  const BLURRED_EVERY = 4;
  const PIXELS = 1280 * 720;

  const folder = new URL(".", document.querySelector("script[src*=camera-page]").src);
  const { openReader } = await import(`${folder}vision/index.js`);
  const { Evidence } = await import(`${folder}live/evidence.js`);
  const { notation } = await import(`${folder}names.js`);

  const decode = (photo) => Uint8Array.from(atob(photo), (letter) => letter.charCodeAt(0));
  const pictures = await Promise.all(photos.map((p) => createImageBitmap(new Blob([decode(p)]))));
  const height = pictures[0].height;
  const widths = pictures.map((picture) => (picture.width * height) / picture.height);
  const width = widths.reduce((sum, each) => sum + each);
  const view = width * share;
  const scale = Math.sqrt(PIXELS / (view * height));
  const canvas = new OffscreenCanvas(view * scale, height * scale);
  const context = canvas.getContext("2d");

  let seed = 1;
  function shake(most) {
    seed = (seed * 16807) % 2147483647;
    return (seed / 2 ** 30 - 1) * most;
  }

  function frameAt(left, isBlurred) {
    context.reset();
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.filter = isBlurred ? "blur(3px)" : "none";
    context.translate(canvas.width * (0.5 + shake(0.015)), canvas.height * (0.5 + shake(0.015)));
    context.rotate(shake(0.035));
    const zoom = scale * (0.95 + shake(0.03));
    context.scale(zoom, zoom);
    context.translate(-left - view / 2, -height / 2);
    pictures.forEach((picture, at) => {
      context.drawImage(picture, 0, 0, widths[at], height);
      context.translate(widths[at], 0);
    });
    return canvas.transferToImageBitmap();
  }

  const [reader, evidence] = [await openReader(), new Evidence()];
  const steps = Math.ceil(((width - view) / view) * STEPS_IN_A_VIEW);
  for (let step = -AT_REST; step <= steps + AT_REST; step++) {
    const left = (Math.min(Math.max(step, 0), steps) / steps) * (width - view);
    const { cards } = await reader.read(frameAt(left, step % BLURRED_EVERY === 1));
    evidence.add(cards, canvas.height / canvas.width);
  }
  reader.close();
  return [evidence.cards, evidence.cards.filter((card) => card.doubtful)].map((cards) =>
    cards.map(notation),
  );
};
