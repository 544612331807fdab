# Sourced by the commands in bin/. Sets home, conf, java, brief_jvm and sharing.
home=$(CDPATH= cd -P -- "${BASH_SOURCE[0]%/*}/.." && pwd)
conf=${SPINDLE_CONF_DIR:-$home/conf}

# Schedulers often start commands with neither JAVA_HOME nor HADOOP_CONF_DIR.
for site_file in "$conf"/{spark,spindle}-env.sh; do
  if [[ -r $site_file ]]; then
    set -a
    source "$site_file" >&2
    set +a
  fi
done

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java")
if [[ ! -x $java ]]; then
  echo "Error: There is no java in ${JAVA_HOME:-your PATH}. Set JAVA_HOME to a JDK, 17 or later." >&2
  exit 1
fi

# In the C locale the JVM garbles every argument and file name that is not ASCII. It also falls back
# to that from a locale that is not installed, in which bash takes these two bytes for two letters.
letter=$'\xc3\xa9'
case ${#letter}:${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  *:C | *:POSIX)
    if [[ -n ${LC_ALL-} ]]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi 2>/dev/null
    ;;
  2:*.[Uu][Tt][Ff]*8) { export LC_ALL=C.UTF-8; } 2>/dev/null ;;
esac

brief_jvm=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable)

# A class archive fits only the JDK and the folder that it was made for.
sharing=()
if [[ -r $home/lib/driver.fit ]]; then
  { IFS= read -r made_for_java; IFS= read -r made_for_home; } <"$home/lib/driver.fit"
  if [[ $java -ef $made_for_java && $home == "$made_for_home" ]]; then
    # Java 25 logs errors about --add-opens, though it uses the archive.
    sharing=("-XX:SharedArchiveFile=$home/lib/driver.jsa" -Xlog:cds=off:stderr)
    # Moving the archive to a random address would take longer than the rest of the JVM's start.
    sharing+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  fi
fi
