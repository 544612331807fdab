# Sourced by `spindle sql`. Parts its own options from those of yarn-submit.
scripts=()
flags=()
interactive=true
shift
while (($#)); do
  case $1 in
    -h | --help)
      cat <<'HELP'
Usage: spindle sql [-i FILE] [-e SQL | -f FILE]... [OPTIONS OF yarn-submit]
Runs SQL on this machine or, with --master yarn, on the cluster. See docs/sql.md.
  -e SQL    Runs these statements, prints tab-separated rows, and stops at the first error.
  -f FILE   The same for the statements in a file.
  -i FILE   The same, but then goes on to the shell.
Without -e or -f, it opens a shell or, if the input is no terminal, runs the input as a script.
HELP
      exit
      ;;
    -e | -f | -i)
      if (($# < 2)); then
        echo "Error: $1 needs a value. See spindle sql --help." >&2
        exit 2
      fi
      [[ $1 == -i ]] || interactive=false
      scripts+=("$1" "$2")
      shift 2
      ;;
    -v | --verbose | --version | --load-spark-defaults | --supervise | -*=*)
      flags+=("$1")
      shift
      ;;
    -*)
      if (($# < 2)); then
        echo "Error: $1 is no option, or needs a value. See spindle sql --help." >&2
        exit 2
      fi
      flags+=("$1=$2")
      shift 2
      ;;
    *)
      echo "Error: Give statements with -e and a script with -f, not as '$1'." >&2
      exit 2
      ;;
  esac
done

for flag in "${flags[@]}"; do
  case $flag in
    --deploy-mode=cluster | --master=yarn-cluster | *=spark.submit.deployMode=cluster)
      echo "Error: spindle sql prints its results here, so it has no cluster mode. Leave out $flag." >&2
      exit 2
      ;;
  esac
done

if $interactive && [[ ! -t 0 || ! -t 1 ]]; then
  scripts+=(-f /dev/stdin)
fi

# These are given as settings, and first, so that the user's own win.
exec "$home/bin/yarn-submit" --conf 'spark.master=local[*]' --conf 'spark.app.name=spindle sql' \
  "${flags[@]}" --deploy-mode client --class dev.spindle.sql.shell.SqlCommand spark-internal "${scripts[@]}"
