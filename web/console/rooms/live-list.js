/**
 * Keeps an element's children in step with a list. A row lasts as long as its key does, so that clicks, the focus and
 * selected text survive the updates.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => string | number} keyOf
 * @param {(item: Item) => { element: Element, update: (item: Item) => void }} makeRow
 * @returns {(items: Item[]) => void}
 */
export function liveList(parent, keyOf, makeRow) {
  /** @type {Map<string | number, ReturnType<typeof makeRow>>} */
  const rows = new Map();
  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, row] of rows) {
      if (wanted.has(key)) continue;
      row.element.remove();
      rows.delete(key);
    }
    let place = parent.firstElementChild;
    for (const [key, item] of wanted) {
      const row = rows.get(key) ?? makeRow(item);
      rows.set(key, row);
      row.update(item);
      if (row.element === place) place = place.nextElementSibling;
      else parent.insertBefore(row.element, place);
    }
  };
}
