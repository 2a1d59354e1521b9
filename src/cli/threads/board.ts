const COUNT = 0;
const CLAIMED = 1;
const DONE = 2;

/** One document's page counters, in memory that threads share: each claims the next page that nobody has. */
export type Board = Int32Array;

export const newBoard = (): Board => new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));

export const setPageCount = (board: Board, count: number): number => Atomics.store(board, COUNT, count);

/** The index of the page to analyse next; past the last when none is left. */
export const claimPage = (board: Board): number => Atomics.add(board, CLAIMED, 1);

export const finishPage = (board: Board): number => Atomics.add(board, DONE, 1);

export function readBoard(board: Board): { count: number; done: number; unclaimed: number } {
  const count = Atomics.load(board, COUNT);
  return { count, done: Atomics.load(board, DONE), unclaimed: Math.max(0, count - Atomics.load(board, CLAIMED)) };
}
