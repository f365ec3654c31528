export type Match = [first: number, last: number, name: string];

type Machine = [
  version: number,
  lastState: number,
  moves: Record<number, Record<string, number>>,
  names: Record<number, string>,
  margins: Record<number, [before: number, after: number]>,
];

/** wink's symbol for the state that accepts a shorter pattern when a longer one fails. */
const OTHERWISE = "2070003";
/** The column of a token that patterns do not see. Column 0 is for one that no pattern has. */
export const UNSEEN = -1;

/** wink-nlp's pattern machines, with tables of moves in place of its dictionaries. They share their columns. */
export function compileMachines(sources: string[]) {
  const machines = sources.map((source): Machine => JSON.parse(source));
  const symbols = [
    "",
    ...new Set(machines.flatMap(([, , moves]) => Object.values(moves).flatMap(Object.keys))),
  ];
  const columns = new Map(symbols.map((symbol, column) => [Number(symbol), column]));
  const [width, otherwise] = [symbols.length, symbols.indexOf(OTHERWISE)];

  const finders = machines.map(([, lastState, moves, names, margins]) => {
    const states = Array.from({ length: lastState + 1 }, (_, state) => state);
    const table = Int16Array.from(states.flatMap((state) => symbols.map((on) => moves[state]?.[on] ?? 0)));
    const accepts = Uint8Array.from(states, (state) => Number(state in names));

    return (input: number[]): Match[] => {
      const matches: Match[] = [];
      for (let start = 0; start < input.length; start++) {
        let state = 0;
        let first = start;
        let last = start;
        let accepted = 0;
        for (let at = start; at < input.length; at++) {
          if (input[at] === UNSEEN) continue;
          if (state === 0) first = at;
          state = table[state * width + input[at]];
          if (state === 0) break;
          const reached = accepts[state] ? state : table[state * width + otherwise];
          if (reached) {
            accepted = reached;
            last = at;
          }
          if (accepts[state]) break;
        }
        if (!accepted) continue;
        start = last;
        const margin = margins[accepted];
        // A pattern named 0 only keeps others from matching.
        if (names[accepted] !== "0")
          matches.push([first + (margin?.[0] ?? 0), last - (margin?.[1] ?? 0), names[accepted]]);
      }
      return matches;
    };
  });
  return { finders, columnOf: (symbol: number) => columns.get(symbol) ?? 0 };
}
