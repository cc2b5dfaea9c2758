/** A fact as another tool's file gives it. */
export interface Entry {
  line: number;
  text: string;
  tags: string[];
}
