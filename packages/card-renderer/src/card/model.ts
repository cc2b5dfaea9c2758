/**
 * What a card shows. Everything is plain text, except a context document's `markdown`.
 * A tab whose member is undefined is left out; one that is present but empty says so.
 */
export interface Card {
  name: string;
  title?: string;
  /** Defaults to the start of `description`. */
  oneLiner?: string;
  /** Shown whole on About. */
  description?: string;
  /** `description` is Markdown, and in it and in Context a line end breaks the line. */
  markdown?: boolean;
  /** The language of the card's text, as a tag such as "ja". Defaults to English. */
  lang?: string;
  /** A `data:` address of a PNG, JPEG, WebP, GIF or AVIF, in place of the initials. */
  picture?: string;
  domain?: string;
  chips?: string[];
  /** The owner's colour. An invalid one is ignored. */
  accent?: string;
  /** Rows on About. An http(s) value becomes a link. */
  details?: { label: string; value: string }[];
  /** This tab is also left out when empty. */
  skills?: Skill[];
  context?: {
    /** The main file, then any nested or imported ones. */
    documents: { source: string; markdown: string }[];
    notices?: string[];
  };
  memory?: {
    total: number;
    /** Newest first. When there are fewer than `total`, the card says how many are not shown. */
    facts: {
      text: string;
      id?: string;
      tags?: string[];
      verified?: boolean;
      pinned?: boolean;
      /** When it was written, and by whom. */
      written?: string;
      expires?: string;
      /** The code that it is about. One that is "changed" or "gone" marks the fact as stale. */
      citations?: { place: string; state: "unchanged" | "moved" | "changed" | "gone" }[];
    }[];
    notices?: string[];
  };
  discovery?: { concern: string; source: string; mediaType: string }[];
}

export interface Skill {
  name: string;
  kind?: string;
  version?: string;
  description?: string;
  /** What one might ask of it. */
  examples?: string[];
  /** Short facts, in small print. */
  notes?: string[];
  tags?: string[];
}

export interface CardOptions {
  /** The card's paper. The page around it always follows the system. Defaults to "auto". */
  theme?: "light" | "dark" | "auto";
  /** Defaults to "landscape". */
  layout?: "landscape" | "portrait";
  /** `#` and 3, 6 or 8 hex digits. Defaults to the card's own, else plain ink. */
  accent?: string;
  /** Both faces flat, with every tab and section open. */
  expanded?: boolean;
}
