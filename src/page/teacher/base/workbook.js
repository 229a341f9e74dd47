// The least that makes an Excel workbook. It is made here so that marks can be saved while the database is in
// trouble. Its cells are text or numbers, so nothing is run, and no country reads them differently.

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

/** `text` as XML has it. Excel takes `_x0041_` for a character's code. @param {string} text */
const escaped = (text) =>
  text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");

/** A sheet of `rows`, whose first row and first column stay in view. @param {(string | number)[][]} rows */
function sheet(rows) {
  const cell = (/** @type {string | number} */ value) =>
    typeof value === "number"
      ? `<c><v>${value}</v></c>`
      : value
        ? `<c t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`
        : "<c/>";
  const widths = rows[0].map((_, at) => {
    const longest = Math.max(...rows.slice(0, 200).map((row) => `${row[at] ?? ""}`.length));
    return `<col min="${at + 1}" max="${at + 1}" width="${Math.min(longest + 3, 40)}" customWidth="1"/>`;
  });
  const pane = '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>';
  const data = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  return `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData>${data}</sheetData></worksheet>`;
}

/** A part that links to others, each a kind and a path. @param {string[][]} targets */
function links(targets) {
  const link = (/** @type {string[]} */ [kind, path], /** @type {number} */ at) =>
    `<Relationship Id="rId${at + 1}" Type="${LINKS}/${kind}" Target="${path}"/>`;
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets.map(link).join("")}</Relationships>`;
}

/** Numbers as a zip file has them, each with its size in bytes. @param {number[][]} fields */
const packed = (...fields) =>
  fields.flatMap(([value, size]) =>
    Array.from({ length: size }, (_, at) => (at < 4 ? (value >>> (8 * at)) & 255 : 0)),
  );

/** The pieces of a zip file that stores `parts`, each a path and its XML. @param {string[][]} parts */
function zipped(parts) {
  const files = [];
  const index = [];
  let offset = 0;
  for (const [path, xml] of parts) {
    const [name, data] = [path, `<?xml version="1.0" encoding="UTF-8"?>${xml}`].map((text) =>
      new TextEncoder().encode(text),
    );
    const crc = ~data.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
    // Version 2.0, with no flags and no compression, on the first day of 1980.
    const heading = packed(
      [20, 2],
      [0, 6],
      [33, 2],
      [crc, 4],
      [data.length, 4],
      [data.length, 4],
      [name.length, 2],
      [0, 2],
    );
    const start = Uint8Array.from([...packed([0x04034b50, 4]), ...heading, ...name]);
    files.push(start, data);
    index.push(...packed([0x02014b50, 4], [20, 2]), ...heading, ...packed([0, 10], [offset, 4]), ...name);
    offset += start.length + data.length;
  }
  const end = packed(
    [0x06054b50, 4],
    [0, 4],
    [parts.length, 2],
    [parts.length, 2],
    [index.length, 4],
    [offset, 4],
    [0, 2],
  );
  return [...files, Uint8Array.from([...index, ...end])];
}

/** The pieces of a workbook of `sheets`, each a short name and its rows. @param {[string, (string | number)[][]][]} sheets */
export function workbook(sheets) {
  const paths = sheets.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  const kinds = [["workbook.xml", "sheet.main"], ...paths.map((path) => [path, "worksheet"])];
  const types = kinds.map(
    ([path, kind]) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.${kind}+xml"/>`,
  );
  const names = sheets.map(
    ([name], at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  return zipped([
    [
      "[Content_Types].xml",
      `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join("")}</Types>`,
    ],
    ["_rels/.rels", links([["officeDocument", "xl/workbook.xml"]])],
    [
      "xl/workbook.xml",
      `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><sheets>${names.join("")}</sheets></workbook>`,
    ],
    ["xl/_rels/workbook.xml.rels", links(paths.map((path) => ["worksheet", path]))],
    ...sheets.map(([, rows], at) => [`xl/${paths[at]}`, sheet(rows)]),
  ]);
}
