// What every printed page shares. Black on white, so that it survives a photocopier.

#let data = json(bytes(sys.inputs.data))

#let paper(title, body) = {
  set document(title: title, date: none)
  set page(paper: if data.paper == "letter" { "us-letter" } else { "a4" }, margin: 14mm)
  // The last comes with typst, so there is always one.
  set text(font: ("Noto Sans", "Segoe UI", "Helvetica", "Arial", "DejaVu Sans", "Libertinus Serif"), size: 11pt)
  body
}

#let die(face, size) = box(width: size, height: size, radius: size / 6, stroke: 1pt, {
  for (x, y) in data.pips.at(face - 1) {
    place(dx: size * (0.165 + 0.25 * x), dy: size * (0.165 + 0.25 * y), circle(radius: size * 0.085, fill: black))
  }
})

#let dice(faces, size) = stack(dir: ltr, spacing: size / 12, ..faces.map(face => die(face, size)))

#let masthead(subtitle) = grid(
  columns: (auto, auto, 1fr), column-gutter: 3mm, align: horizon,
  dice((3, 4), 7mm), text(20pt, weight: "bold")[Sevens Out], align(right, subtitle),
)

// Shrinks what is too wide, so that a long name never runs into its neighbour.
#let fitted(body) = layout(room => {
  let widest = calc.max(..body.split(" ").map(word => measure(word).width))
  text(size: 1em * calc.min(1, room.width / calc.max(widest, 1pt) * 0.98), body)
})

#let to-fill-in(label, value: "") = grid(
  columns: (auto, 1fr), column-gutter: 2mm, align: bottom,
  pad(bottom: 1.5mm, label),
  box(width: 100%, stroke: (bottom: 0.6pt), inset: (bottom: 1.5mm), text(13pt, weight: "bold", fitted(value))),
)
