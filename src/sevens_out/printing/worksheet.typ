#import "common.typ": *
#show: paper.with("Sevens Out worksheets")

// A number that is given, or a box for one that is asked.
#let slot(value) = if value == "?" {
  box(width: 14mm, height: 8.5mm, radius: 1.5mm, stroke: 0.8pt)
} else {
  box(height: 8.5mm, align(horizon, text(14pt, value)))
}

#let turn-drawn(number, turn) = block(width: 100%, breakable: false, stroke: (top: 0.4pt), inset: (top: 3mm), {
  let line(label, values) = (text(9pt, label), ..values.map(slot), ..([],) * (data.columns - values.len()))
  grid(
    columns: (19mm,) + (1fr,) * data.columns,
    row-gutter: 2.2mm,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    strong[Turn #number], ..turn.dice.map(faces => dice(faces, 8.6mm)), ..([],) * (data.columns - turn.dice.len()),
    ..line("Scores", turn.scores + ("out",)),
    ..if turn.running.len() > 0 { line("Turn so far", turn.running) },
  )
  if turn.total.len() > 0 {
    let (had, scored, has) = turn.total.map(slot)
    v(2mm, weak: true)
    grid(
      columns: 8, column-gutter: 2.5mm, align: horizon,
      text(9pt)[Total before], had, [+], text(9pt)[this turn], scored, [=], text(9pt)[new total], has,
    )
  }
})

#for (index, sheet) in data.sheets.enumerate() {
  masthead(text(9pt)[Sheet #(index + 1) · #data.label])
  grid(columns: (5fr, 2fr), column-gutter: 8mm, to-fill-in([Name], value: sheet.name), to-fill-in[Date])
  par(data.instructions)
  for (number, turn) in sheet.turns.enumerate() {
    turn-drawn(number + 1, turn)
    v(1fr)
  }
  pagebreak()
}

#set page(header: text(9pt)[*Answer keys* · #data.label], margin: (top: 20mm))
#for (index, sheet) in data.sheets.enumerate() {
  block(breakable: false, below: 7mm, {
    strong[Key to sheet #(index + 1) #h(3mm) #box(sheet.name)]
    set text(9.5pt)
    table(columns: (auto,) + (1fr,) * (data.key-headings.len() - 1), stroke: (x: none, y: 0.4pt), inset: (x: 2mm, y: 1.3mm), ..data.key-headings.map(emph), ..sheet.key.flatten())
  })
}
