import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const KIND = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const link = (id, part, target) => `<Relationship Id="${id}" Type="${KIND}/${part}" Target="${target}"/>`;
const each = (items, write) => items.map(write).join("");

/** An Excel file with the rows of each of `sheets`, by its name. */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = (name) => each(sheets[name], (row) => `<row>${each(row, cell)}</row>`);
  const parts = [
    ["_rels/.rels", `<Relationships>${link("a", "officeDocument", "xl/workbook.xml")}</Relationships>`],
    [
      "xl/workbook.xml",
      `<workbook><sheets>${each(names, (name, n) => `<sheet name="${name}" r:id="s${n}"/>`)}</sheets></workbook>`,
    ],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${each(names, (_, n) => link(`s${n}`, "worksheet", `worksheets/${n}.xml`))}</Relationships>`,
    ],
    ...names.map((name, n) => [
      `xl/worksheets/${n}.xml`,
      `<worksheet><sheetData>${rows(name)}</sheetData></worksheet>`,
    ]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml)]))));
}

/** The rows of each sheet in the `bytes` of a workbook that the page has made, with every cell as text. */
export function sheetsIn(bytes) {
  const text = (cell) =>
    cell.replace(/<.*?>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const rows = (xml) =>
    xml.match(/<row>.*?<\/row>/g).map((row) => row.match(/<c\/>|<c[ >].*?<\/c>/g).map(text));
  return Object.entries(unzipSync(bytes)).flatMap(([path, part]) =>
    path.includes("worksheets/") ? [rows(strFromU8(part))] : [],
  );
}
