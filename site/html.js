// Changes to the pages that TypeDoc has written.

/** Gives each cell its column's heading, which a phone shows beside it. Two columns are clear without. */
export function labelCells(html) {
  return html.replace(/<table>.*?<\/table>/gs, (table) => {
    const labels = [...table.matchAll(/<th\b[^>]*>(.*?)<\/th>/gs)].map(([, text]) => text.replace(/<.*?>|"/g, ''));
    if (labels.length < 3) return table;
    let cell = 0;
    return table.replace(/<td\b/g, () => `<td data-label="${labels[cell++ % labels.length]}"`);
  });
}

/** Links code such as `Director` or `Director.flyTo` to the reference, except in samples, headings and other links. */
export function linkToReference(html, pages) {
  return html.replace(/<(pre|a|h\d)\b.*?<\/\1>|<code>(\w+)(?:\.(\w+))?<\/code>/gs, (code, _, name, member) => {
    const page = `api/${name}.html`;
    if (!pages.has(page)) return code;
    return `<a href="../${page}${member ? `#${member.toLowerCase()}` : ''}">${code}</a>`;
  });
}
