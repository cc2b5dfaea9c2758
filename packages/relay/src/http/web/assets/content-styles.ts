/** Lists, cards, notes and commands. */
export const CONTENT_STYLES = `
.top{display:flex;flex-wrap:wrap;align-items:start;justify-content:space-between;gap:.75rem 1.5rem;margin-bottom:1.25rem}
.top h1{flex:1 1 16rem;margin:0}
[role=search]{display:flex;flex:1 1 16rem;gap:.5rem}
.note{margin:0 0 1.5rem;padding:.7rem 1rem;border-radius:.5rem;background:var(--tint)}
.notice{display:flex;flex-wrap:wrap;align-items:baseline;justify-content:space-between;gap:0 1rem}
.notice .link{padding:0;font-weight:600}
.note p{margin-bottom:.6rem}
.tag{display:inline-block;padding:.05rem .5rem;border-radius:1rem;background:var(--tint);color:var(--soft);font-size:.75rem;font-weight:500;vertical-align:.05em}
.good{background:var(--good-tint);color:var(--good)}
.warn{background:var(--warn-tint);color:var(--warn)}
.bad{background:var(--bad-tint);color:var(--bad)}
.note.warn{color:var(--ink)}

.cards,.items,.thread,.steps{margin:0;padding:0;list-style:none}
.ruled,.items{border-top:1px solid var(--rule)}
.cards li,.items>li{border-bottom:1px solid var(--rule)}
.cards a{position:relative;display:grid;grid-template-columns:9.5rem minmax(0,1fr) auto;align-items:baseline;gap:.1rem 1rem;padding:.8rem .5rem .8rem 1.25rem;text-decoration:none}
.ruled a{padding-left:.5rem}
.cards a:hover,.thread a:hover{background:var(--tint)}
.who,.title,.excerpt,h1,.what,.from{overflow:clip;overflow-clip-margin:.3em}
.who{text-overflow:ellipsis;white-space:nowrap;overflow:hidden}
.title>bdi{margin-right:.25rem}
.new{font-weight:600}
.new::before{content:"";position:absolute;top:1.3rem;left:.25rem;width:.5rem;height:.5rem;border-radius:50%;background:var(--ink)}
:is(.cards a,.thread a,.items li)>time{color:var(--soft);font-size:.8125rem;font-weight:400;white-space:nowrap}
.actions+.items{margin-top:1.75rem}
.items>li{display:flex;flex-wrap:wrap;align-items:center;gap:.4rem 1rem;padding:.75rem 0}
.what{flex:1 1 8rem}
.wide,.items .careful[open]{flex-basis:100%}
.wide .note{margin:.5rem 0 .25rem;font-size:.875rem}
.wide>.inline{margin:.35rem 0 .25rem}
.choices{align-items:center}
.choices fieldset{display:flex;flex:1 1 16rem;flex-wrap:wrap;gap:.3rem 1.1rem;font-size:.875rem}
.choices .choice{gap:.4rem;margin:0}
.careful>summary{list-style:none;text-decoration:underline;text-underline-offset:.2em}
.careful>summary::-webkit-details-marker{display:none}
.careful p{margin-bottom:.6rem}
.stack+.careful{margin-top:2rem;font-size:.875rem}

.empty{display:grid;justify-items:center;max-width:25rem;margin:3.5rem auto;color:var(--soft);text-align:center}
.empty .seal{width:9rem;opacity:.75}
.empty h2{margin:1.25rem 0 .5rem;color:var(--ink)}
.steps{counter-reset:step}
.steps>li{position:relative;padding:.9rem 0 .9rem 2.75rem;counter-increment:step}
.steps>li::before{content:counter(step);position:absolute;top:.8rem;left:0;width:1.75rem;border:1px solid var(--edge);border-radius:50%;font-size:.875rem;line-height:1.625rem;text-align:center}
.steps>.done::before{content:"✓";border-color:transparent;background:var(--good-tint);color:var(--good)}
.steps :is(h2,h3){margin:0 0 .2rem;font:600 1em/1.55 var(--sans)}
.steps .done h3{color:var(--soft);font-weight:400}
.steps .inline{margin-top:.6rem}
.steps p{margin-bottom:.7rem;color:var(--soft)}

.card{margin-bottom:1.5rem;padding:1.25rem 1.5rem 1.5rem;border:1px solid var(--rule);border-radius:.75rem;box-shadow:0 .5rem 1rem -.75rem #0003}
.from{display:flex;flex-wrap:wrap;justify-content:space-between;gap:.4rem 1rem;margin-bottom:1rem}
.text{overflow:clip;white-space:pre-wrap;unicode-bidi:plaintext;tab-size:4}
.body{font-size:1rem;line-height:1.6}
.part{margin-top:1.1rem;padding-top:.8rem;border-top:1px solid var(--rule)}
.part h2,.part summary{margin:0;color:var(--soft);font:600 .8125rem/1.55 var(--sans)}
.part h2{margin-bottom:.35rem}
.mono{padding:.6rem .8rem;border-radius:.5rem;background:var(--tint)}
.thread{display:grid;gap:.5rem;margin-bottom:.5rem}
.card:has(+.thread){margin-bottom:.5rem}
.card+.thread{margin-bottom:1.5rem}
.thread a{display:grid;grid-template-columns:minmax(0,1fr) auto;gap:.1rem 1rem;padding:.7rem 1.5rem;border:1px solid var(--rule);border-radius:.75rem;text-decoration:none}
.excerpt{grid-column:1/-1;color:var(--soft)}

.once{margin-bottom:1.75rem;padding:1.25rem 1.5rem .75rem;border:1px solid var(--ink);border-radius:.75rem}
.once h2{margin:0 0 .4rem}
.copyable{display:flex;align-items:start;gap:.75rem;margin-bottom:.75rem;padding:.5rem .5rem .5rem .9rem;border-radius:.5rem;background:var(--tint)}
.copyable pre{flex:1;min-width:0;margin:.35rem 0;white-space:pre-wrap;user-select:all;-webkit-user-select:all}
.copyable button{padding:.25rem .7rem;font-size:.8125rem}
.shells{position:relative;display:flex;flex-wrap:wrap;gap:0 1.1rem;margin-bottom:.5rem}
.shells>label{margin:0;padding:.35rem 0;font-size:.875rem}
.shells>input{min-height:0;padding:0}
.shells>.copyable{display:none;order:1;width:100%;margin-top:.5rem}
.shells>:checked+label{border-color:var(--ink);color:var(--ink)}
.shells>:checked+label+.copyable{display:flex}
.shells>:focus-visible+label{outline:2px solid var(--ink);outline-offset:2px}

@media (max-width:50rem){
.cards a{grid-template-columns:minmax(0,1fr) auto;padding-right:0}
.ruled a{padding-left:0}
li:has(.wide>.inline)>.what{flex-basis:100%}
.title{grid-area:2/1/3/3}
.card,.once,.thread a{padding-inline:1rem}
.empty{margin:2rem auto}
.shells{gap:0 .7rem}
.shells>label{font-size:.8125rem}
.copyable{flex-direction:column;gap:.25rem}
}
`;
