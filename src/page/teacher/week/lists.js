// The lists of one piece of work, each with its pupils.

import { listTitle } from "../base/groups.js";

/** Each list that `column` has, with its words in order and the pupils of `book` who have it. @param {Markbook} book @param {MarkColumn} column */
export function listsOf({ pupils }, { items, cells }) {
  const numbers = [...new Set(items.flatMap(({ group }) => group || []))].sort();
  return (numbers.length ? numbers : [0]).map((number) => ({
    number,
    title: listTitle(number),
    items: items.filter(({ group }) => !group || group === number),
    pupils: pupils.filter((pupil) => cells[pupil.number]?.list === number),
  }));
}

/** Those of `items` that the pupil with this `number` is asked in `column`. @param {MarkColumn} column @param {number} number @param {MarkColumn["items"]} items */
export const itemsFor = ({ cells }, number, items) =>
  items.filter(({ id }) => cells[number]?.only?.includes(id) ?? true);
