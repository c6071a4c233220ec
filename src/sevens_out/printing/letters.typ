// Compiled only to learn whether the installed fonts have these characters.
#import "common.typ": *
#show: paper.with("Letters")
#data.letters.join(" ")
