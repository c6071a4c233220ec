// A sheet to play on. Each row is one roll: its dice, its points, and the sum so far.
#import "common.typ": *
#import "stage_sheet.typ": blank, centred, frames
#let labels = data.labels
#show: paper.with(labels.title)

#let (side, wide, sign) = (13mm, 22mm, 6mm)
#let across(..cells) = stack(dir: ltr, ..cells)
#let heading = across(
  centred(2 * side + sign, 6mm, labels.dice), h(sign), centred(side + 3mm, 6mm, labels.roll), h(sign), centred(wide, 6mm, labels.so-far),
)
#let between(body) = centred(sign, side, text(14pt, body))
#let one-roll = across(
  blank(side, side), between[+], blank(side, side), between[→], blank(side + 3mm, side), h(sign),
  box(width: wide, height: side, radius: 1.5mm, stroke: 2pt),
)
#let column(rows) = block(width: 50%, align(center, stack(spacing: 1.6mm, text(9pt, heading), ..(one-roll,) * rows)))
#let number-line(from) = block(width: 100%, height: 15mm, spacing: 0pt, inset: (x: 3mm, top: 6mm), {
  set text(9pt, dir: ltr)
  place(left, line(length: 100%, stroke: 1pt))
  for at in range(101) {
    let tall = if calc.rem(at, 10) == 0 { 4mm } else if calc.rem(at, 5) == 0 { 2.6mm } else { 1.4mm }
    place(left, dx: at * 1%, dy: -tall / 2, line(angle: 90deg, length: tall, stroke: 0.5pt))
    if calc.rem(at, 10) == 0 { place(left, dx: at * 1% - 5mm, dy: 2.5mm, centred(10mm, 4mm, str(from + at))) }
  }
})
#let rows = if data.paper == "letter" { 11 } else { 12 }

#for (number, sheet) in data.sheets.enumerate() {
  if number > 0 { pagebreak() }
  masthead(labels.goal)
  grid(columns: (5fr, 2fr), column-gutter: 8mm, to-fill-in(labels.name, value: sheet.name), to-fill-in(labels.date))
  par(text(9.5pt, labels.how))
  row(column(rows), column(rows))
  v(1fr)
  if sheet.frames { align(center, block(spacing: 0pt, frames("0" * 40))) }
  if sheet.line { number-line(0) }
  if sheet.line and not sheet.frames { number-line(100) }
}
