generator: city
size: 32
remove: 0
