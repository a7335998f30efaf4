// Gives a live document its libraries, however it asks for them.

import { LOADER } from "#generated/markers.ts";
import { Object, Promise } from "../builtins.ts";
import { provideData } from "../data/data.ts";
import { runEach } from "../isolation.ts";
import { checkBlocked } from "../measure/faults.ts";
import { type Probe, probes } from "../measure/measure.ts";
import { patchProperty } from "../patch.ts";
import { wait } from "../timing.ts";
import { applyOnce } from "./apply.ts";
import { allAnswered, awaited } from "./asking.ts";
import { watchChartLabels } from "./chart-labels.ts";
import { allNamed, named } from "./files.ts";
import { libraryFailed, watchLibraryErrors } from "./library-errors.ts";
import { expose, exposeAll, importModule, link, ready } from "./modules.ts";
import { holdParser, pollForFiles } from "./parser-hold.ts";
import { answerRequests } from "./requests.ts";
import { supplyStylePictures } from "./style-pictures.ts";
import { runTag, supplyTags } from "./tags.ts";
import { hasTiles, loadTile } from "./tiles.ts";

/** The browser tells of a breach of policy and of the tag's failure in two tasks, in either order. */
const SAME_REFUSAL_MS = 20;

/** What a library's adapter may add to the report, and may ask of the card. */
const forAdapters = {
  probe: (probe: Probe): void => void probes.push(probe),
  libraryFailed,
  hasTiles,
  loadTile,
};
export type ForAdapters = typeof forAdapters;

async function isSupplied(url: string): Promise<boolean> {
  const names = [url, url.replace(/^https?:/, ""), url.replace(/\/$/, "")];
  await wait(SAME_REFUSAL_MS);
  await allAnswered();
  return (["script", "module", "style", "data"] as const).some((usage) =>
    names.some((name) => named(usage, name)),
  );
}

function applyImplied(): void {
  for (const { id, isImplied } of allNamed()) if (isImplied) applyOnce(id);
}

export function provideLoader(hasFiles: boolean): void {
  const value = Object.freeze({
    tag: runTag,
    link,
    ready,
    import: importModule,
    expose,
    exposeAll,
    poll: pollForFiles,
    ...forAdapters,
  });
  patchProperty(LOADER, { value });
  // A browser reads ahead of its parser, so it can refuse an address while the files are on their way.
  let arrive = (): void => undefined;
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const check = async (url: string, report: () => void): Promise<void> => {
    await arrival;
    if (!(await isSupplied(url))) report();
    else if (named("data", url)) supplyStylePictures();
  };
  checkBlocked((url, report) => awaited(check(url, report)));
  runEach(supplyTags, answerRequests, watchChartLabels, watchLibraryErrors);
  const begin = (): void => runEach(arrive, provideData, applyImplied);
  if (hasFiles) begin();
  else holdParser(begin);
}
