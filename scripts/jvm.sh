# shellcheck shell=bash
# Sizes a JVM for this machine. On a shared login node the defaults would take hundreds of
# processors, and more address space than `ulimit -v` allows. Sizes are in MiB.

# Lowers $available to the tightest memory limit on this process's control group or one above it.
apply_cgroup_limits() {
  local controllers group base name bytes
  [[ -r /proc/self/cgroup ]] || return 0
  while IFS=: read -r _ controllers group; do
    case ,$controllers, in
      ,,) base=/sys/fs/cgroup name=memory.max ;;
      *,memory,*) base=/sys/fs/cgroup/memory name=memory.limit_in_bytes ;;
      *) continue ;;
    esac
    group=${group%/}/
    while [[ $group == */* ]]; do
      group=${group%/*}
      if [[ -r $base$group/$name ]] && read -r bytes <"$base$group/$name" &&
        [[ $bytes =~ ^[0-9]{1,18}$ ]] && ((bytes >> 20 < available)); then
        available=$((bytes >> 20))
      fi
    done
  done </proc/self/cgroup
}

# Sets $heap from --memory or, if that is empty, from the machine's limits.
choose_heap() {
  local wanted=$1 available kibibytes address_space='' own_space=896
  kibibytes=$(ulimit -v)
  if [[ $kibibytes != unlimited ]]; then
    address_space=$((kibibytes / 1024 - own_space))
    ((address_space >= 128)) ||
      refuse "ulimit -v allows $((kibibytes / 1024)) MiB, and Java needs $((own_space + 128)); raise it or use a compute node"
    export MALLOC_ARENA_MAX=1 # glibc reserves 64 MiB for each thread's arena.
  fi
  if [[ $wanted ]]; then
    [[ ${wanted,,} =~ ^([1-9][0-9]{0,6})([mg])(i?b)?$ ]] ||
      refuse "--memory takes a size such as 512M or 8G, not ${wanted@Q}"
    heap=${BASH_REMATCH[1]}
    if [[ ${BASH_REMATCH[2]} == g ]]; then heap=$((heap * 1024)); fi
    ((heap >= 32)) || refuse "--memory must be at least 32M"
    ((heap <= ${address_space:-heap})) ||
      refuse "--memory $wanted is more than the ${address_space}M that ulimit -v leaves; ask for less or raise the limit"
    return
  fi
  read -r _ kibibytes _ </proc/meminfo
  available=$((kibibytes / 1024))
  apply_cgroup_limits
  if ((${address_space:-available} < available)); then available=$address_space; fi
  # The rest is for mapped files. Past 30 GiB, references double in size and the AOT cache is refused.
  heap=$((available * 3 / 5 < 30720 ? available * 3 / 5 : 30720))
}

# choose_jvm_flags JOBS MEMORY: sets $limit_flags for any JVM, and $jvm_flags and $brief_flags
# for Optweave's own.
choose_jvm_flags() {
  local processors=$1 heap young
  if [[ $processors ]]; then
    [[ $processors =~ ^[1-9][0-9]{0,3}$ ]] || refuse "--jobs takes a number from 1 to 9999, not ${processors@Q}"
  else
    # nproc obeys these variables, but they are meant for the user's own program.
    processors=$(OMP_NUM_THREADS='' OMP_THREAD_LIMIT='' nproc)
    processors=$((processors < 8 ? processors : 8))
  fi
  choose_heap "$2"
  limit_flags=(
    "-XX:ActiveProcessorCount=$processors" "-Xmx${heap}m"
    -XX:CompressedClassSpaceSize=128m -XX:ReservedCodeCacheSize=128m -XX:-UsePerfData
  )
  # What an analysis keeps is large arrays. A small young generation keeps the footprint down, and
  # the old one starts large enough to need no full collection. An analysis ends before the optimizing
  # compiler has paid its way: with it, libjvm.so takes twice the processor time.
  young=$((heap / 4 < 96 ? heap / 4 : 96))
  # shellcheck disable=SC2034
  jvm_flags=(
    "${limit_flags[@]}" -XX:+UseParallelGC "-Xmn${young}m" "-Xms$((heap < 640 ? heap : 640))m"
    -XX:MetaspaceSize=128m -XX:+UseTransparentHugePages -XX:TieredStopAtLevel=1
    -Xlog:disable -XX:+DisplayVMOutputToStderr # Else a stale AOT cache is reported on stdout.
    --enable-native-access=ALL-UNNAMED
    # Else a method that the small inputs of the training left cold is compiled a hundred times later.
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:-AOTReplayTraining
    # These are huge and run only at the start, and busy methods would wait for them to be compiled.
    -XX:CompileCommand=quiet '-XX:CompileCommand=exclude,*OpCodeHandlerReader::readHandlers'
    '-XX:CompileCommand=exclude,jdk.internal.classfile.*::*'
  )
  # For a command that is over in half a second. It seldom collects, compiles a long loop at once, and
  # maps the start-up cache where it was made, which spares patching it.
  # shellcheck disable=SC2034
  brief_flags=(
    "-Xmn$((heap / 4 < 256 ? heap / 4 : 256))m" -Djdk.reflect.useNativeAccessorOnly=true
    -XX:-UseParallelGC -XX:+UseSerialGC -XX:Tier3BackEdgeThreshold=15000 -XX:ArchiveRelocationMode=0
  )
}
