// Commits the built package to the `dist` branch, leaving the work tree and its index alone.
// An argument names another repository to commit to.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "./files.ts";

const BRANCH = "refs/heads/dist";
const scratch = mkdtempSync(join(tmpdir(), "inlay-release-"));
const GIT_DIR = run("git", "-C", process.argv[2] ?? ".", "rev-parse", "--absolute-git-dir");
const options = {
  cwd: "dist/package",
  env: { ...process.env, GIT_DIR, GIT_WORK_TREE: ".", GIT_INDEX_FILE: join(scratch, "index") },
};
const git = (...args: string[]): string => execFileSync("git", args, { ...options, encoding: "utf8" }).trim();

git("add", "--all", "--force");
const parent =
  spawnSync("git", ["show-ref", "--verify", "--quiet", BRANCH], options).status === 0 ? ["-p", BRANCH] : [];
const commit = git(
  "commit-tree",
  git("write-tree"),
  ...parent,
  "-m",
  `Build ${run("git", "describe", "--always", "--dirty")}`,
);
git("update-ref", BRANCH, commit);
rmSync(scratch, { recursive: true });
console.log(`dist is now ${commit.slice(0, 10)}`);
