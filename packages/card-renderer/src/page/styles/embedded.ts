/**
 * The card inside a host's frame, which it never outgrows: the switches stay in sight, and the rest
 * scrolls. The view sets --limit and --fixed from the host's `containerDimensions`.
 */
export const EMBEDDED_CSS = `
.embedded{--limit:52rem}
.embedded body{background:none}
.embedded .stage:has(.card){--room:calc(var(--limit) - 6rem);--rim:clamp(1rem,var(--room) - 20rem,2.5rem);justify-content:center;gap:.75rem;min-height:var(--fixed,0);max-height:var(--limit);padding:1rem 1rem .75rem;overflow:clip}
.embedded .card{display:flex;flex-direction:column;min-height:0}
.embedded .flip:not(:checked)+.card .front{overflow:hidden auto;scrollbar-width:thin}
.embedded .panel{min-height:0;overflow:hidden auto}
.embedded .stage:has([name=expanded]:checked) .card{overflow:hidden auto;scrollbar-width:thin}
.embedded .stage:has([name=expanded]:checked) .face{flex:none}
.embedded .switches{flex:none}
`;
