# The language server on a spec of 2,000 lines, with an empty one in the middle to type on.

sh "${0%/*}/quest.sh" 117 | awk '{ print } /^state Room60 / { getline; print; print "" }' > quest.fsm
typist quest.fsm
