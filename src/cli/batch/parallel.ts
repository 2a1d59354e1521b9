/** Works through the items in order, with up to `width` of them in hand at a time. */
export async function inParallel<Item>(
  items: Item[],
  width: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = items.values();
  const takeItems = async (): Promise<void> => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(items.slice(0, width).map(takeItems));
}
