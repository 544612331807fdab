# Sourced by the commands in bin/. Sets home, java, brief_jvm and sharing.
home=$(CDPATH= cd -P -- "${BASH_SOURCE[0]%/*}/.." && pwd)

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java")
if [[ ! -x $java ]]; then
  echo "Error: There is no java in ${JAVA_HOME:-your PATH}. Set JAVA_HOME to a JDK, 17 or later." >&2
  exit 1
fi

# In the C locale the JVM garbles every argument and file name that is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX)
    if [[ -n ${LC_ALL-} ]]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi 2>/dev/null
    ;;
esac

brief_jvm=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable)

# A class archive fits only the JDK and the folder that it was made for.
sharing=()
if [[ -r $home/lib/driver.fit ]]; then
  { IFS= read -r made_for_java; IFS= read -r made_for_home; } <"$home/lib/driver.fit"
  if [[ $java -ef $made_for_java && $home == "$made_for_home" ]]; then
    # Java 25 logs errors about --add-opens, though it uses the archive.
    sharing=("-XX:SharedArchiveFile=$home/lib/driver.jsa" -Xlog:cds=off:stderr)
  fi
fi
