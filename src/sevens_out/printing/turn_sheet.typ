// Whole turns to score, and their key.

#import "common.typ": *
#let labels = data.labels
#let most-rolls = labels.most-rolls

#let cell(width, side, body) = align(horizon, block(width: width, align(side, body)))

// A number that is given, or a box for one that is asked.
#let slot(value) = if value == "?" {
  box(width: 14mm, height: 8.5mm, radius: 1.5mm, stroke: 0.8pt)
} else {
  box(height: 8.5mm, align(horizon, text(14pt, value)))
}

#let by-roll(label, values) = row(
  cell(19mm, start, label),
  ..values.map(value => cell((100% - 19mm) / most-rolls, center, value)),
)

#let total-drawn(had, scored, has) = {
  let parts = (text(9pt, labels.had), had, [+], text(9pt, labels.scored), scored, [=], text(9pt, labels.has), has)
  row(spacing: 2.5mm, ..parts.map(part => align(horizon, part)))
}

#let turn-drawn(title, turn) = block(width: 100%, breakable: false, stroke: (top: 0.4pt), inset: (top: 3mm), {
  set block(spacing: 2.2mm)
  by-roll(text(weight: "bold", title), turn.dice.map(faces => dice(faces, 8.6mm)))
  by-roll(text(9pt, labels.scores), (turn.scores + (labels.out,)).map(slot))
  if turn.running.len() > 0 { by-roll(text(9pt, labels.running), turn.running.map(slot)) }
  if turn.total.len() > 0 {
    v(2mm, weak: true)
    total-drawn(..turn.total.map(slot))
  }
})

#let turns-drawn(turns) = for (title, turn) in labels.turns.zip(turns) {
  turn-drawn(title, turn)
  v(1fr)
}

#let turns-key(headings, turns) = context {
  let headings = headings.map(heading => text(style: "italic", heading))
  let inset = (x: 2mm, y: 1.3mm)
  let first = measure(headings.first()).width + 2 * inset.x
  let widths = (first,) + ((100% - first) / (headings.len() - 1),) * (headings.len() - 1)
  let rule = line(length: 100%, stroke: 0.4pt)
  let ruled(cells) = (
    stack(dir: reading, ..cells.zip(widths).map(((body, width)) => block(width: width, inset: inset, body))),
    rule,
  )
  let answers = turns.map(turn => turn.map(said => if "=" in said { text(dir: ltr, said) } else { said }))
  set align(if reading == rtl { right } else { left })
  block(stack(rule, ..(headings, ..answers).map(ruled).flatten()))
}
