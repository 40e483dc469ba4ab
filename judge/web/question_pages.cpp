#include "web/contest_pages.h"
#include "web/forms.h"
#include "web/staff_actions.h"

namespace judge {
namespace {

constexpr std::size_t longest_contest_message = 4000;
constexpr std::size_t most_open_questions = 10;

// A contest's questions and answers, as far as the caller may see them. Each list has the earliest first.
class Messages {
 public:
  Messages(const RequestContext& context, const AssignmentView& own)
      : context_(context),
        own_(own),
        answers_(changes_of_kind(context.database(), own.assignment().id, Change::Kind::answer)) {
    std::erase_if(answers_, [&](const Change& answer) { return answer.student != 0 && !is_private_to_caller(answer); });
  }

  [[nodiscard]] const std::vector<Change>& answers() const { return answers_; }
  [[nodiscard]] std::vector<Change> answers_to(const Change& question) const {
    std::vector<Change> found;
    std::ranges::copy_if(answers_, std::back_inserter(found),
                         [&](const Change& answer) { return answer.value == std::to_string(question.id); });
    return found;
  }
  [[nodiscard]] std::vector<Change> questions() const {
    std::vector<Change> all = changes_of_kind(context_.database(), own_.assignment().id, Change::Kind::question);
    std::erase_if(
        all, [&](const Change& question) { return !is_private_to_caller(question) && answers_to(question).empty(); });
    return all;
  }
  [[nodiscard]] std::size_t unanswered() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(questions(), [&](const Change& question) { return answers_to(question).empty(); }));
  }

 private:
  [[nodiscard]] bool is_private_to_caller(const Change& message) const {
    if (!context_.is_staff()) return own_.record().team().contains(message.student);
    return context_.may_mark(own_.version->list, person_with_id(context_.database(), message.student));
  }

  const RequestContext& context_;
  const AssignmentView& own_;
  std::vector<Change> answers_;
};

Json thread_view(const RequestContext& context, const AssignmentView& own, const Change& first,
                 const std::vector<Change>& answers) {
  const bool is_question = first.kind == Change::Kind::question;
  const std::optional<std::size_t> problem = own.version->problem_called(first.target);
  Json view{{"id", first.id},
            {"kind", is_question ? "Question" : "Announcement"},
            {"about", problem ? problem_title(own.assignment(), *problem) : ""},
            {"when", own.calendar.local(first.made).text()},
            {"said", first.comment},
            {"who", context.is_staff() ? first.author : ""},
            {"is_open", is_question && answers.empty()},
            {"can_answer", is_question && context.is_staff()}};
  for (const Change& answer : answers)
    view["answers"].push_back(
        {{"answer", answer.comment}, {"for", answer.student == 0 ? "everybody" : "the asker alone"}});
  return view;
}

HttpResponse questions_page(const RequestContext& context, const std::string& error) {
  const AssignmentView own = contest_view(context);
  const Messages messages(context, own);
  std::map<std::int64_t, Json, std::greater<>> threads;
  for (const Change& question : messages.questions())
    threads[question.id] = thread_view(context, own, question, messages.answers_to(question));
  for (const Change& answer : messages.answers()) {
    if (answer.value.empty()) threads[answer.id] = thread_view(context, own, answer, {});
  }
  Json view{{"title", "Questions"},
            {"assignment", own.assignment().name},
            {"path", own.path()},
            {"error", as_sentence(error)},
            {"typed", context.request.field("text")},
            {"once", random_token()},
            {"teaches", context.may(Permission::teach)},
            {"can_write", !context.is_staff() || context.may(Permission::teach)},
            {"news", contest_news(context, own)}};
  for (const auto& [id, thread] : threads) view["threads"].push_back(thread);
  for (std::size_t i = 0; i < own.assignment().problems.size(); ++i)
    view["targets"].push_back(
        {{"target", own.assignment().problems[i].problem.id}, {"name", problem_title(own.assignment(), i)}});
  // The staff's list has forms in it, so for them only the line of news is kept up to date.
  return context.live_page("questions", context.is_staff() ? "contest_news" : "questions_live", view);
}

void address_answer(const RequestContext& context, const Messages& messages, Change& answer) {
  answer.kind = Change::Kind::answer;
  const std::string asked = context.request.field("question");
  const bool is_for_all = asked.empty() || !context.request.field("all").empty();
  if (is_for_all && !context.may(Permission::teach))
    throw HttpError(Status::forbidden, "only a teacher writes to everybody");
  if (asked.empty()) return;
  const std::vector<Change> questions = messages.questions();
  const auto question = std::ranges::find(questions, parse_number<std::int64_t>(asked).value_or(0), &Change::id);
  if (question == questions.end()) throw not_found("question");
  answer.value = std::to_string(question->id);
  answer.student = is_for_all ? 0 : question->student;
}

HttpResponse add_contest_message(const RequestContext& context) {
  const AssignmentView own = contest_view(context);
  Change message{.author = context.caller->login,
                 .assignment = own.assignment().id,
                 .kind = Change::Kind::question,
                 .target = context.request.field("target"),
                 .comment = as_typed(context.request.field("text")),
                 .course = own.version->list.course};
  if (message.comment.empty()) throw InputError(nowhere, "there is no text", "write some");
  if (message.comment.size() > longest_contest_message)
    throw InputError(nowhere, {"the text is longer than {} bytes", longest_contest_message}, "shorten it");
  if (!message.target.empty() && !own.version->problem_called(message.target)) throw not_found("problem");
  context.database().write([&] {
    const Messages messages(context, own);
    if (context.is_staff()) {
      address_answer(context, messages, message);
    } else {
      if (messages.unanswered() >= most_open_questions)
        throw InputError(nowhere, {"{} of your questions have no answer yet", most_open_questions}, "wait for those");
      message.student = own.record().person.id;
    }
    if (!is_repeated(context)) add_change(context.database(), message);
  });
  return context.redirect(own.path() + "/questions");
}

}  // namespace

Json contest_news(const RequestContext& context, const AssignmentView& own) {
  if (!own.assignment().online.scoreboard) return {};
  const Messages messages(context, own);
  const std::size_t waiting = context.is_staff() ? messages.unanswered() : 0;
  return {{"contest", own.path()},
          {"latest", messages.answers().empty() ? "" : clipped(messages.answers().back().comment, 300)},
          {"waiting", waiting == 0 ? "" : counted(waiting, "question")}};
}

HttpResponse get_questions(RequestContext& context) { return questions_page(context, ""); }

HttpResponse post_question(RequestContext& context) {
  return or_page_again([&] { return add_contest_message(context); },
                       std::bind_front(questions_page, std::cref(context)));
}

}  // namespace judge
