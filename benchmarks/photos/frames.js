// Times a warm reader on one frame. Resolves to the milliseconds of each reading: first with no
// options, and then told the sizes of the indices that it found.
async ({ jpeg, turns }) => {
  const folder = new URL(".", document.querySelector("script[src*=camera-page]").src);
  const { openReader } = await import(`${folder}vision/index.js`);
  const reader = await openReader();
  const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
  const frame = await createImageBitmap(new Blob([bytes]));
  const read = async (options) => reader.read(await createImageBitmap(frame), options);

  const { cards } = await read({});
  const sizes = cards.flatMap((card) => card.marks.map((mark) => mark.size));
  const series = [];
  for (const options of [{}, { sizes: [Math.min(...sizes), Math.max(...sizes)] }]) {
    const times = [];
    while (times.length < turns) {
      const started = performance.now();
      await read(options);
      times.push(performance.now() - started);
    }
    series.push(times);
  }
  return series;
};
