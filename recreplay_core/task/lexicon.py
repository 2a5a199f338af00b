"""The words that interfaces put on their controls, in about 25 languages. None belongs to one site.

Words are parted by spaces, and the words of a phrase are joined by "_".
"""

CHANGES = {
    "save": """speichern sichern enregistrer sauvegarder guardar salvar gravar salva opslaan bewaren spara gem
        lagre tallenna zapisz uložit mentés salvează kaydet simpan lưu сохранить зберегти αποθήκευση حفظ שמור שמירה
        सहेजें 保存 儲存 저장 บันทึก""",
    "submit": "absenden abschicken einreichen soumettre valider indienen lähetä 申請 提出 提交 제출 신청",
    "send": """senden envoyer enviar invia verzenden versturen skicka wyślij odeslat küldés trimite gönder kirim
        gửi отправить надіслати αποστολή إرسال שלח भेजें 送信 发送 傳送 보내기 전송 ส่ง""",
    "create": """erstellen anlegen créer crear criar crea aanmaken skapa opret opprett luo utwórz vytvořit oluştur
        buat tạo создать створити إنشاء 作成 登録 创建 建立 등록 만들기 생성""",
    "add": """hinzufügen ajouter añadir agregar adicionar aggiungi toevoegen lägg_till tilføj legg_til lisää dodaj
        přidat hozzáadás adaugă ekle tambah thêm добавить додати إضافة הוסף 追加 添加 加入 新增 추가 เพิ่ม""",
    "delete": """löschen supprimer eliminar borrar excluir apagar elimina cancella verwijderen radera ta_bort slet
        slett poista usuń smazat odstranit törlés șterge sil hapus xóa xoá удалить видалити διαγραφή حذف מחק מחיקה
        हटाएं 削除 删除 刪除 삭제 ลบ""",
    "remove": "entfernen retirer quitar remover rimuovi fjern kaldır убрать 移除 解除 제거",
    "approve": """genehmigen freigeben approuver aprobar aprovar approva goedkeuren godkänn zatwierdź schválit
        утвердить одобрить 承認 批准 승인""",
    "reject": """ablehnen refuser rejeter rechazar rejeitar rifiuta afwijzen odrzuć reddet отклонить 却下 拒绝 거절
        반려""",
    "confirm": """bestätigen confirmer confirmar conferma bevestigen bekräfta vahvista potwierdź potvrdit onayla
        подтвердить تأكيد 確定 确认 确定 확인""",
    "pay": "bezahlen zahlen überweisen payer pagar paga betalen betala zapłać öde оплатить 支払 支付 付款 결제",
    "buy": "kaufen acheter comprar acquista kopen köp kup satın_al купить 購入 购买 구매",
    "update": "actualizar atualizar aggiorna bijwerken mettre_à_jour güncelle 更新",
    "book": "buchen réserver reservar prenota boeken boka zarezerwuj забронировать 予約 预订 예약",
    "order": "bestellen commander ordina zamów заказать 注文 下单 주문",
    "publish": "veröffentlichen publier publicar pubblica publiceren opublikuj опубликовать 公開 投稿 发布 게시",
    "archive": "archivieren archiver archivar arquivar archivia archiveren архивировать アーカイブ 归档",
    "download": """herunterladen télécharger descargar baixar scarica downloaden pobierz скачать ダウンロード 下载
        다운로드""",
    "upload": "hochladen téléverser subir carica uploaden prześlij yükle アップロード 上传 업로드",
    "export": "exportieren exporter exportar esporta exporteren экспорт エクスポート 导出 내보내기",
    "import": "importieren importer importar importa импорт インポート 导入",
    "rename": "umbenennen renommer renombrar renomear rinomina переименовать 重命名",
    "move": "verschieben déplacer mover sposta verplaatsen переместить 移动",
    "unsubscribe": "abbestellen kündigen désabonner résilier darse_de_baja отписаться 退会 解約 退订 탈퇴 해지",
    "cancel": "stornieren anular",
    "escalate": "eskalieren escalar",
    "check out": "checkout check_out",
    "sign up": "sign_up",
}
"""Verbs that change something, each with its other words."""
MORE_CHANGES = """abort accept acknowledge activate allow append assign attach authorize authorise award ban block
    bookmark cancel capture charge check_in claim clear clone close commit complete connect convert deactivate
    decline decrease demote deny deploy destroy detach disable disconnect donate downgrade drop duplicate empty
    enable end enrol enroll erase execute favorite favourite finalize finalise finish flag flush follow force fork
    format forward freeze fulfil fulfill generate grant increase insert install invite join kick kill launch leave
    like lock make mark merge migrate mute notify overwrite paste pin print promote provision purge push reactivate
    reassign reboot rebuild reconcile redeem redeploy redo refund regenerate register reindex remind renew reopen
    replace reply rerun reschedule resend reserve reset resolve restart restore retry revert revoke roll_back
    rollback rotate run sell share shut_down sign snooze solve start stop subscribe suspend sync terminate top_up
    transfer trash trigger truncate turn_off turn_on unarchive unassign unblock undo unfollow uninstall unlink
    unlock unpin unpublish upgrade upvote void vote wipe withdraw write"""
ALSO_NOUNS = """archive book build charge claim comment email file invoice issue log order post purchase record
    refund place release report request return schedule set ship star transfer"""
"""Verbs that change something when they lead a command, and otherwise name a thing: "Purchase order"."""
OPENERS = """add book create email export forward import invite log make order record refund register rename reply
    report request reserve schedule share start upload write"""
"""Verbs whose button may only open the form that does the work."""

NEW = """new compose neu neue neuer neues nouveau nouvelle nuevo nueva novo nova nuovo nuova nieuw nieuwe ny nowy
    yeni новый новая 新規 新建"""
EDIT = """edit change modify editing bearbeiten ändern modifier éditer editar modificar modifica bewerken wijzigen
    redigera rediger muokkaa edytuj upravit szerkesztés düzenle ubah sửa редактировать изменить تعديل 編集 编辑
    편집 수정"""
SEARCH = """search searching find filter filters look_up lookup keyword keywords suche suchen filtern recherche
    rechercher chercher filtrer filtres buscar búsqueda pesquisar procurar filtrar filtros cerca filtra filtri
    zoeken sök søg søk hae haku szukaj wyszukaj filtruj hledat vyhledat keresés caută ara filtrele cari tìm поиск
    найти искать фильтр фильтры пошук αναζήτηση بحث חיפוש חפש खोजें 検索 絞り込 搜索 搜尋 查询 查找 筛选 검색 조회
    필터 ค้นหา"""
SIGN_IN = """sign_in signin sign_on log_in login log_on logon anmelden anmeldung einloggen se_connecter connexion
    iniciar_sesión entrar acceder accedi inloggen logga_in zaloguj giriş войти вход ログイン サインイン 登录 登入
    로그인"""
CANCEL = """discard never_mind no not_now abbrechen verwerfen nein annuler cancelar annulla annuleren
    avbryt annuller peruuta anuluj zrušit mégse anulează iptal vazgeç batal hủy отмена скасувати ακύρωση إلغاء
    ביטול रद्द キャンセル 取消 취소 ยกเลิก"""
BACK = """back go_back return_to zurück retour atrás volver regresar voltar indietro terug tillbaka tilbage tilbake
    takaisin wstecz wróć powrót zpět vissza înapoi geri kembali quay_lại назад πίσω رجوع חזרה חזור वापस 戻る 返回
    뒤로 돌아가기 กลับ"""
AGREE = """ok okay yes done apply go got_it ja oui sí sim sì да tak evet はい anwenden übernehmen appliquer aplicar
    適用 应用 적용"""
PROCEED = """next continue proceed weiter nächste fortfahren suivant suivante continuer siguiente continuar próximo
    próxima seguinte avançar avanti successivo successiva continua volgende verder nästa næste neste seuraava dalej
    następna następny další következő tovább următor ileri sonraki berikutnya selanjutnya tiếp далее следующая далі
    επόμενο التالي הבא अगला 次へ 次の 下一 继续 다음 ถัดไป"""
LOOK = """view show see hide open display expand collapse preview browse explore read learn load sort group_by
    order_by select deselect unselect choose pick go_to jump skip scroll zoom fit refresh reload copy compare
    inspect check track visit review previous prev first last more less all about help how why what what's my your
    manage play watch listen dismiss minimize minimise maximize maximise fullscreen full_screen navigate
    switch_to calculate newer older newest oldest today yesterday tomorrow this page print_preview get_info
    actual_size get_directions advanced recent anzeigen ansehen einblenden ausblenden öffnen schließen sortieren
    auswählen wählen kopieren mehr weniger vorherige vorschau drucken_vorschau afficher voir masquer ouvrir fermer
    trier choisir sélectionner copier précédent précédente aperçu en_savoir consulter développer réduire ver
    mostrar ocultar abrir cerrar fechar ordenar elegir seleccionar selecionar copiar anterior más mais vista
    visualizar exibir leer saiba expandir visualizza mostra vedi nascondi apri chiudi scegli seleziona precedente
    anteprima bekijk bekijken toon tonen weergeven verbergen openen sluiten sorteren vorige meer visa dölj öppna
    stäng sortera föregående vis åbn luk lukk forrige näytä avaa sulje edellinen pokaż zobacz wyświetl ukryj otwórz
    zamknij sortuj poprzednia więcej podgląd zobrazit otevřít zavřít předchozí megtekintés bezárás vezi afișează
    închide göster görüntüle gizle aç kapat sırala önceki lihat tampilkan buka tutup xem mở đóng показать
    посмотреть просмотр скрыть открыть закрыть сортировать подробнее ещё предыдущая копировать развернуть свернуть
    переглянути показати закрити προβολή κλείσιμο عرض إغلاق السابق المزيد הצג סגור देखें 表示 見る 開く 閉じる 前へ
    前の 並び替え 並べ替え プレビュー 選択 コピー もっと 查看 显示 顯示 隐藏 打开 关闭 關閉 上一 排序 预览 展开
    收起 更多 刷新 复制 选择 보기 열기 닫기 이전 정렬 새로고침 선택 복사 ดู ปิด"""
HIDE = "hide ausblenden verbergen masquer ocultar nascondi dölj ukryj gizle скрыть 隐藏"
"""With no object, it may hide a record from everybody."""
PLACES = """home dashboard overview summary detail details history settings preferences options profile account
    menu list tab status info information notes policy terms faq docs documentation support guide reports analytics
    statistics stats activity logs inbox notifications messages calendar results reviews orders invoices customers
    users members products projects files contacts tasks billing pricing cart basket actions tools month week day
    year date dates table chart grid map timeline shortcuts properties
    ansicht startseite übersicht einstellungen hilfe
    verlauf profil konto menü accueil paramètres aide détails historique tableau_de_bord inicio início
    configuración configurações ajustes ayuda ajuda detalles detalhes historial histórico perfil impostazioni aiuto
    dettagli cronologia instellingen overzicht inställningar hjälp indstillinger innstillinger asetukset ustawienia
    pomoc szczegóły nastavení beállítások setări ayarlar yardım detaylar pengaturan bantuan cài_đặt настройки
    главная помощь справка история налаштування ρυθμίσεις الإعدادات הגדרות ホーム 設定 詳細 履歴 一覧 ヘルプ
    メニュー 首页 设置 详情 历史 记录 列表 帮助 홈 설정 상세 내역 목록 도움말"""
"""Nouns that name a page or a view."""
VIEW_STATE = """selection view zoom sort sorting dialog modal window banner popup menu panel sidebar tab preview
    results dates columns details navigation drawer form"""
"""What can be changed without changing any data."""
VIEW_VERBS = "add apply cancel clear close remove reset run set start submit update"
"""Verbs that leave the data alone when their object is a search or the view."""
OF_THE_VIEW = """toggle zurücksetzen réinitialiser effacer limpiar limpar restablecer wissen
    сбросить クリア リセット 重置 清除"""
"""More such verbs. With any other object they may change something."""
ADVERBS = """anonymously automatically completely directly globally immediately individually locally manually
    permanently privately publicly remotely securely separately silently temporarily"""
AND = "and & then und et y e en och og i и して 并 후"
EMOJI = {"🗑": "delete", "💾": "save", "🔍": "search", "🔎": "search", "✏": "edit", "✎": "edit", "⚙": "settings"}
