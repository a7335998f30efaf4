// Widgets of a given size, in the shapes that models write.

function repeatTo(bytes: number, start: string, item: (index: number) => string, end: string): string {
  let text = start;
  for (let index = 0; text.length + item(index).length + end.length <= bytes; index++) text += item(index);
  return text + end;
}

export function svg(bytes: number): string {
  const node = (index: number): string => {
    const [x, y] = [(index % 10) * 68, Math.floor(index / 10) * 28];
    return `<g><rect x="${x}" y="${y}" width="60" height="22" rx="4" fill="#dbe7fb"/><text x="${x + 6}" y="${y + 15}" font-size="11">n${index}</text></g>\n`;
  };
  return repeatTo(bytes, `<svg viewBox="0 0 680 ${Math.ceil(bytes / 1140) * 28}">`, node, "</svg>");
}

export function html(bytes: number): string {
  const style =
    "<style>.row{display:flex;gap:8px;padding:4px;border-bottom:1px solid #ccc}.row span{flex:1}</style>";
  const row = (index: number): string =>
    `<div class="row"><b>Item ${index}</b><span>A short note about this item</span><i>${(index * 37) % 1000}</i></div>\n`;
  return repeatTo(bytes, `${style}<div>`, row, "</div>");
}
