# complete.zsh FOLDER LINE...: prints what Tab offers at the end of each line, then a full stop, with the completion
# functions in FOLDER. Completion needs a terminal, so this types the lines into another zsh.
zmodload zsh/zpty
export FUNCTIONS=$1
shift

export SETUP='
fpath=($FUNCTIONS $fpath)
autoload compinit
compinit -u -D
compadd() {
    local -a matches
    if [[ ${@[1,(i)(-|--)]} == *-(O|A|D)\ * ]]; then builtin compadd "$@"; return; fi
    builtin compadd -O matches "$@"
    print -rl -- "" OFFER:$^matches
}
offer() { _main_complete; print "\nOFFERED" }
zle -C offer complete-word offer
bindkey "^I" offer
bindkey "^U" kill-whole-line
print READY'

zpty shell zsh -f -i
zpty -w shell 'eval $SETUP'
zpty -r shell text '*READY*'
for line; do
    zpty -w -n shell $'\C-U'$line$'\t'
    zpty -r shell text '*OFFERED*'
    print -rl -- ${${(M)${(f)${text//$'\r'}}:#OFFER:*}#OFFER:} .
done
zpty -d shell
