import { roleOf } from "../../../shared/pipeline/kinds.ts";
import { type Draft, proposalOf, type StoredDraft } from "../../drafts/draft.ts";
import type { Dropped, Review } from "../../drafts/review.ts";
import type { Proposal } from "../../drafts/schemas.ts";
import { datasetPath, fetchFile, fetchJson, jsonBody } from "../api.ts";

/** A draft, with the stored dataset that it began from. */
export interface Work {
  readonly dataset: string;
  readonly stored: StoredDraft;
  readonly draft: Draft;
}

export interface Saved {
  readonly version: string;
  readonly afterRun: number;
}

function formOf(proposal: Proposal, files: readonly (readonly [string, File | undefined])[]): FormData {
  const form = new FormData();
  form.set("file", jsonBody(proposal));
  for (const [field, file] of files) if (file) form.set(field, file);
  return form;
}

function workForm({ stored, draft }: Work, dropped?: File): FormData {
  const files = Object.entries(draft.files).map(([table, { content }]) => [table, content] as const);
  return formOf(proposalOf(stored.draft, draft), [...files, ["dropped", dropped]]);
}

export function fetchStored(dataset: string): Promise<StoredDraft> {
  return fetchJson("/v1/draft", { query: { dataset } });
}

export function fetchReview(work: Work): Promise<Review> {
  return fetchJson("/v1/draft/review", {
    method: "POST",
    query: { dataset: work.dataset },
    body: workForm(work),
  });
}

export function readDropped(work: Work, file: File, table?: string): Promise<Dropped> {
  const query = { dataset: work.dataset, table };
  return fetchJson("/v1/draft/drop", { method: "POST", query, body: workForm(work, file) });
}

export function fetchStoredFile(dataset: string, name: string): Promise<File> {
  return fetchFile(name, datasetPath(dataset, "files", name));
}

/** Saves the draft, or else these files in place of all that is stored. */
export function saveWork(work: Work, instead?: readonly File[]): Promise<Saved> {
  const files = instead?.map((file) => [roleOf(file.name) as string, file] as const);
  const body = files ? formOf({ kept: [] }, files) : workForm(work);
  return fetchJson("/v1/draft", {
    method: "PUT",
    query: { dataset: work.dataset, version: work.stored.version },
    body,
  });
}
