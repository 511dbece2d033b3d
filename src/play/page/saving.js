// Taking the maze away as a text file, a picture or a page.

function download(name, blob) {
  const link = element("a", { download: name, href: URL.createObjectURL(blob) });
  link.click();
  // The browser reads the blob after this function has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function saveMaze(puzzle) {
  const { text, flags } = await ask("file", { puzzle });
  download("maze.txt", new Blob([text], { type: "text/plain" }));
  showNotice("To search it again under these rules: ", element("code", {}, `mazebench solve maze.txt ${flags}`));
}

// The panels in their rows, each under its name and its verdict.
async function savePicture({ shownPanels, grid, camera, colours, scene, timeline }) {
  const [margin, caption] = [16, 46];
  const columns = Number(grid.style.getPropertyValue("--columns"));
  const [across, down] = [camera.size[0] + margin, camera.size[1] + caption + margin];
  const [width, height] = [margin + columns * across, 2.5 * margin + Math.ceil(shownPanels.length / columns) * down];
  const canvas = element("canvas", { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { fillStyle: colours.card }).fillRect(0, 0, width, height);
  const write = (text, x, y, room, style) => Object.assign(pen, style).fillText(text, x, y, room);
  const [bold, plain] = [{ font: font(17, 700), fillStyle: colours.ink }, { font: font(14), fillStyle: colours.muted }];
  shownPanels.forEach((panel, place) => {
    const [x, y] = [margin + (place % columns) * across, margin + Math.floor(place / columns) * down];
    const facts = [panel.verdict.textContent, panel.work.textContent].filter(Boolean).join("; ");
    write(panel.name.textContent, x, y + 16, camera.size[0], bold);
    write(facts, x, y + 36, camera.size[0], plain);
    pen.drawImage(panel.canvas, x, y + caption, ...camera.size);
  });
  write(`${timeline.counter.value}; ${scene.data.subtitle}`, margin, height - margin, width - 2 * margin, plain);
  download("searches.png", await new Promise((resolve) => canvas.toBlob(resolve)));
}

// The browser writes the page out, so it escapes the scene. The page holds neither the address nor its secret.
function savePage({ scene }) {
  const page = document.implementation.createHTMLDocument("Searches from mazebench");
  const copy = (selector) => document.querySelector(selector).cloneNode(true);
  page.documentElement.lang = "en";
  page.head.prepend(...["meta[charset]", "meta[name=viewport]", "link[rel=icon]", "#style"].map(copy));
  page.body.append(element("main", { "data-scene": JSON.stringify(scene.data) }), copy("#viewer-script"));
  download("searches.html", new Blob(["<!DOCTYPE html>", page.documentElement.outerHTML], { type: "text/html" }));
}
